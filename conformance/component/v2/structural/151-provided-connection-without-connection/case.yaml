specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: WORKER
  contract:
    providedConnections: {bot: {members: {botToken: a}}}
