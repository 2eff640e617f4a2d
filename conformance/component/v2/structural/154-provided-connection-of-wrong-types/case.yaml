specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: WORKER
  contract:
    providedConnections: {bot: {connection: S3, members: [], description: 1}}
