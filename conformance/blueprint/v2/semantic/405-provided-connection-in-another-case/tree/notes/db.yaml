specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: WORKER
  workload:
    source:
      image: example/app:1.0
  contract:
    outputs:
      token:
        description: An output.
        schema: {type: string}
        sensitive: true
        from: {input: token}
    inputs:
      token:
        description: An input.
        schema: {type: string}
        sensitive: true
    providedConnections:
      chatBot:
        connection: {protocol: TELEGRAM_BOT}
        members: {botToken: token}
