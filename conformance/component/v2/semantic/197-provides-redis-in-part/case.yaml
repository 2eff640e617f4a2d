specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: SERVICE
  workload:
    endpoints: {web: {targetPort: 8080, protocol: HTTP}}
  contract:
    outputs:
      text: {schema: {type: string}, from: {value: a}}
      integer: {schema: {type: integer}, from: {value: 1}}
      boolean: {schema: {type: boolean}, from: {value: true}}
    providedConnections:
      noHost: {connection: {protocol: REDIS}, members: {port: integer, tls: boolean}}
      noPort: {connection: {protocol: REDIS}, members: {host: text, tls: boolean}}
      noTls: {connection: {protocol: REDIS}, members: {host: text, port: integer}}
