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
      secret:
        schema: {type: string}
        from: {endpoint: web, property: privateHostname}
        sensitive: true
      integer: {schema: {type: integer}, from: {value: 1}}
      boolean: {schema: {type: boolean}, from: {value: true}}
    providedConnections:
      n0:
        connection: {protocol: POSTGRES}
        members:
          host: text
          port: integer
          database: text
          username: text
          sslMode: text
          password: secret
          url: secret
      n1:
        connection: {protocol: REDIS}
        members: {host: text, port: integer, tls: boolean, url: secret}
