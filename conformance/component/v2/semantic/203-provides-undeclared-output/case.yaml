specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: SERVICE
  workload:
    endpoints: {web: {targetPort: 8080, protocol: HTTP}}
  contract:
    outputs: {}
    providedConnections:
      a: {connection: {protocol: TELEGRAM_BOT}, members: {botToken: token, baseURL: constructor}}
