specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: SERVICE
  workload:
    endpoints: {web: {targetPort: 8080, protocol: HTTP}, ws: {targetPort: 80, protocol: WS}}
  contract:
    outputs:
      secret:
        schema: {type: string}
        from: {endpoint: web, property: privateHostname}
        sensitive: true
      n0:
        schema: {type: string}
        from: {template: "http://${{ self.endpoints.web.publicHostname }}"}
      n1:
        schema: {type: string}
        from: {template: "http://${{ self.endpoints.web.privatePort }}"}
      n2:
        schema: {type: string}
        from:
          template: "http://${{ self.endpoints.web.privateAddress }}:${{ self.endpoints.web.privatePort }}"
      n3:
        schema: {type: string}
        from: {template: "http://${{ self.endpoints.web.privateHostname }}:80"}
      n4:
        schema: {type: string}
        from: {template: "http://${{ self.endpoints.web.privateHostname }}:"}
      n5:
        schema: {type: string}
        from: {template: "http://${{ self.endpoints.web.privateHostname }}.example.org"}
      n6:
        schema: {type: string}
        from:
          template: "http://${{ self.endpoints.web.privateHostname }}:${{ self.endpoints.ws.privatePort }}"
      n7:
        schema: {type: string}
        from:
          template: "http://${{ self.endpoints.web.privateHostname }}:${{ self.endpoints.web.privateHostname }}"
      n8:
        schema: {type: string}
        from:
          template: "http://${{ self.endpoints.web.privateHostname }}${{ self.endpoints.web.privatePort }}"
    providedConnections:
      n0: {connection: {protocol: TELEGRAM_BOT}, members: {botToken: secret, baseURL: n0}}
      n1: {connection: {protocol: TELEGRAM_BOT}, members: {botToken: secret, baseURL: n1}}
      n2: {connection: {protocol: TELEGRAM_BOT}, members: {botToken: secret, baseURL: n2}}
      n3: {connection: {protocol: TELEGRAM_BOT}, members: {botToken: secret, baseURL: n3}}
      n4: {connection: {protocol: TELEGRAM_BOT}, members: {botToken: secret, baseURL: n4}}
      n5: {connection: {protocol: TELEGRAM_BOT}, members: {botToken: secret, baseURL: n5}}
      n6: {connection: {protocol: TELEGRAM_BOT}, members: {botToken: secret, baseURL: n6}}
      n7: {connection: {protocol: TELEGRAM_BOT}, members: {botToken: secret, baseURL: n7}}
      n8: {connection: {protocol: TELEGRAM_BOT}, members: {botToken: secret, baseURL: n8}}
