specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: EXTERNAL
  contract:
    inputs:
      bot:
        description: An input.
        connection: {protocol: TELEGRAM_BOT}
    outputs:
      url:
        description: An output.
        schema: {type: string}
        from: {input: bot, member: baseURL}
