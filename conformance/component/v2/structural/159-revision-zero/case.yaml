specVersion: v2
kind: COMPONENT
metadata:
  revision: 0
spec:
  type: WORKER
