specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: WORKER
  contract:
    inputs: {a: {schema: {type: string}, description: ""}}
    outputs: {a: {schema: {type: string}, from: {value: a}, description: ""}}
    providedConnections:
      a: {connection: {protocol: TELEGRAM_BOT}, members: {botToken: a}, description: ""}
