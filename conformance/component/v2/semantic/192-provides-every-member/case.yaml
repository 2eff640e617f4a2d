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
      n0:
        connection: {protocol: OPENAI_CHAT_COMPLETIONS}
        members: {baseURL: url, model: text, apiKey: secret}
        description: A
      n1:
        connection: {protocol: ANTHROPIC_MESSAGES}
        members: {baseURL: url, model: text, apiKey: secret}
        description: A
      n2:
        connection: {protocol: OPENAI_EMBEDDINGS}
        members: {baseURL: url, model: text, dimensions: integer, apiKey: secret}
        description: A
      n3:
        connection: {protocol: POSTGRES}
        members:
          host: text
          port: integer
          database: text
          username: text
          sslMode: text
          password: secret
        description: A
      n4:
        connection: {protocol: REDIS}
        members:
          host: text
          port: integer
          tls: boolean
          database: integer
          username: text
          password: secret
        description: A
      n5:
        connection: {protocol: S3}
        members:
          endpointURL: url
          region: text
          bucket: text
          accessKeyID: text
          pathStyle: boolean
          secretAccessKey: secret
        description: A
      n6:
        connection: {protocol: TELEGRAM_BOT}
        members: {baseURL: url, botToken: secret}
        description: A
      n7:
        connection: {protocol: SLACK_APP}
        members: {baseURL: url, botToken: secret, appToken: secret, signingSecret: secret}
        description: A
      n8:
        connection: {protocol: DISCORD_BOT}
        members: {baseURL: url, applicationID: text, publicKey: text, botToken: secret}
        description: A
