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
      url:
        schema: {type: string}
        from: {template: "http://${{ self.endpoints.web.privateAddress }}"}
      text: {schema: {type: string}, from: {value: a}}
      secret:
        schema: {type: string}
        from: {endpoint: web, property: privateHostname}
        sensitive: true
      integer: {schema: {type: integer}, from: {value: 1}}
      boolean: {schema: {type: boolean}, from: {value: true}}
    providedConnections:
      n0: {connection: {protocol: REDIS}, members: {host: text, port: integer, tls: boolean}}
      n1:
        connection: {protocol: S3}
        members:
          endpointURL: url
          region: text
          bucket: text
          accessKeyID: text
          secretAccessKey: secret
      n2: {connection: {protocol: TELEGRAM_BOT}, members: {botToken: secret}}
      n3:
        connection: {protocol: SLACK_APP}
        members: {botToken: secret, appToken: secret, signingSecret: secret}
      n4:
        connection: {protocol: DISCORD_BOT}
        members: {applicationID: text, publicKey: text, botToken: secret}
