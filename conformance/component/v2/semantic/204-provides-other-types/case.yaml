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
      number: {schema: {type: number}, from: {value: 1}}
    providedConnections:
      a: {connection: {protocol: REDIS}, members: {host: integer, port: number, tls: text}}
