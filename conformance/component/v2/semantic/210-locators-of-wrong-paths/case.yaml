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
        from: {template: "http://${{ self.endpoints.web.privateAddress }}v1"}
      n1:
        schema: {type: string}
        from: {template: "http://${{ self.endpoints.web.privateAddress }}/?a"}
      n2:
        schema: {type: string}
        from: {template: "http://${{ self.endpoints.web.privateAddress }}/#a"}
      n3:
        schema: {type: string}
        from:
          template: "http://${{ self.endpoints.web.privateAddress }}/${{ self.endpoints.web.privatePort }}"
      n4:
        schema: {type: string}
        from:
          template: "http://${{ self.endpoints.web.privateHostname }}:${{ self.endpoints.web.privatePort }}0"
      n5:
        schema: {type: string}
        from:
          template: "http://${{ self.endpoints.web.privateHostname }}:${{ self.endpoints.web.privatePort }}/?a"
    providedConnections:
      n0: {connection: {protocol: TELEGRAM_BOT}, members: {botToken: secret, baseURL: n0}}
      n1: {connection: {protocol: TELEGRAM_BOT}, members: {botToken: secret, baseURL: n1}}
      n2: {connection: {protocol: TELEGRAM_BOT}, members: {botToken: secret, baseURL: n2}}
      n3: {connection: {protocol: TELEGRAM_BOT}, members: {botToken: secret, baseURL: n3}}
      n4: {connection: {protocol: TELEGRAM_BOT}, members: {botToken: secret, baseURL: n4}}
      n5: {connection: {protocol: TELEGRAM_BOT}, members: {botToken: secret, baseURL: n5}}
