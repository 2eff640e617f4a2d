specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: EXTERNAL
  contract:
    inputs: {a: {connection: {protocol: TELEGRAM_BOT}}}
    outputs:
      baseURL: {schema: {type: string}, from: {input: a, member: baseURL}}
      botToken: {schema: {type: string}, from: {input: a, member: botToken}, sensitive: true}
