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
      secret:
        schema: {type: string}
        from: {endpoint: web, property: privateHostname}
        sensitive: true
      n0: {schema: {type: string}, from: {value: "http://a"}}
      n1: {schema: {type: string}, from: {endpoint: web, property: privateAddress}}
      n2: {schema: {type: string}, from: {template: "http://a"}}
      n3: {schema: {type: string}, from: {template: ""}}
    providedConnections:
      n0: {connection: {protocol: TELEGRAM_BOT}, members: {botToken: secret, baseURL: n0}}
      n1: {connection: {protocol: TELEGRAM_BOT}, members: {botToken: secret, baseURL: n1}}
      n2: {connection: {protocol: TELEGRAM_BOT}, members: {botToken: secret, baseURL: n2}}
      n3: {connection: {protocol: TELEGRAM_BOT}, members: {botToken: secret, baseURL: n3}}
