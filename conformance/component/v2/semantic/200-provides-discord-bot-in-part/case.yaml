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
    providedConnections:
      noApplicationID:
        connection: {protocol: DISCORD_BOT}
        members: {publicKey: text, botToken: secret}
      noPublicKey:
        connection: {protocol: DISCORD_BOT}
        members: {applicationID: text, botToken: secret}
      noBotToken:
        connection: {protocol: DISCORD_BOT}
        members: {applicationID: text, publicKey: text}
