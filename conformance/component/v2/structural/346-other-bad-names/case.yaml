specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: WORKER
  contract:
    outputs: {my-url: {schema: {type: string}, from: {value: a}}}
    providedConnections: {my-bot: {connection: {protocol: TELEGRAM_BOT}, members: {botToken: a}}}
