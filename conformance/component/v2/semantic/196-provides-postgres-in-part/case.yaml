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
    providedConnections:
      noHost:
        connection: {protocol: POSTGRES}
        members: {port: integer, database: text, username: text, sslMode: text, password: secret}
      noPort:
        connection: {protocol: POSTGRES}
        members: {host: text, database: text, username: text, sslMode: text, password: secret}
      noDatabase:
        connection: {protocol: POSTGRES}
        members: {host: text, port: integer, username: text, sslMode: text, password: secret}
      noUsername:
        connection: {protocol: POSTGRES}
        members: {host: text, port: integer, database: text, sslMode: text, password: secret}
      noSslMode:
        connection: {protocol: POSTGRES}
        members: {host: text, port: integer, database: text, username: text, password: secret}
      noPassword:
        connection: {protocol: POSTGRES}
        members: {host: text, port: integer, database: text, username: text, sslMode: text}
