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
      n0:
        schema: {type: string}
        from: {template: "http://${{ self.endpoints.web.privateAddress }}${{"}
      n1:
        schema: {type: string}
        from: {template: "http://${{ self.endpoints.api.privateAddress }}"}
    providedConnections:
      n0: {connection: {protocol: TELEGRAM_BOT}, members: {botToken: secret, baseURL: n0}}
      n1: {connection: {protocol: TELEGRAM_BOT}, members: {botToken: secret, baseURL: n1}}
