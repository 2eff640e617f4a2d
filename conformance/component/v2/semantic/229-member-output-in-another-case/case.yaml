specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: WORKER
  contract:
    inputs:
      token:
        schema: {type: string}
        sensitive: true
    outputs:
      botToken:
        schema: {type: string}
        sensitive: true
        from: {input: token}
    providedConnections:
      bot:
        connection: {protocol: TELEGRAM_BOT}
        members: {botToken: bottoken}
