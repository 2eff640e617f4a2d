specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: WORKER
  contract:
    providedConnections: {bot: {connection: {protocol: TELEGRAM_BOT}, members: {}}}
