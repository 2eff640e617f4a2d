specVersion: v2
metadata:
  revision: 1
spec:
  type: WORKER
