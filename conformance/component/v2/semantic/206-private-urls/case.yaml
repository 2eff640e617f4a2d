specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: SERVICE
  workload:
    endpoints:
      web: {targetPort: 8080, protocol: HTTP}
      https: {targetPort: 80, protocol: HTTPS, tls: {verify: NONE}}
  contract:
    outputs:
      secret:
        schema: {type: string}
        from: {endpoint: web, property: privateHostname}
        sensitive: true
      n0:
        schema: {type: string}
        from: {template: "http://${{ self.endpoints.web.privateAddress }}"}
      n1:
        schema: {type: string}
        from: {template: "http://${{ self.endpoints.web.privateAddress }}/"}
      n2:
        schema: {type: string}
        from: {template: "http://${{ self.endpoints.web.privateHostname }}"}
      n3:
        schema: {type: string}
        from: {template: "http://${{ self.endpoints.web.privateHostname }}/v1"}
      n4:
        schema: {type: string}
        from:
          template: "http://${{ self.endpoints.web.privateHostname }}:${{ self.endpoints.web.privatePort }}"
      n5:
        schema: {type: string}
        from:
          template: "http://${{ self.endpoints.web.privateHostname }}:${{ self.endpoints.web.privatePort }}/v1/$${{"
      n6:
        schema: {type: string}
        from: {template: "HttpS://${{ self.endpoints.https.privateAddress }}"}
    providedConnections:
      n0: {connection: {protocol: TELEGRAM_BOT}, members: {botToken: secret, baseURL: n0}}
      n1: {connection: {protocol: TELEGRAM_BOT}, members: {botToken: secret, baseURL: n1}}
      n2: {connection: {protocol: TELEGRAM_BOT}, members: {botToken: secret, baseURL: n2}}
      n3: {connection: {protocol: TELEGRAM_BOT}, members: {botToken: secret, baseURL: n3}}
      n4: {connection: {protocol: TELEGRAM_BOT}, members: {botToken: secret, baseURL: n4}}
      n5: {connection: {protocol: TELEGRAM_BOT}, members: {botToken: secret, baseURL: n5}}
      n6: {connection: {protocol: TELEGRAM_BOT}, members: {botToken: secret, baseURL: n6}}
