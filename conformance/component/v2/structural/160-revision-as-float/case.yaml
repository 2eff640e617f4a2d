specVersion: v2
kind: COMPONENT
metadata:
  revision: 1.0
spec:
  type: WORKER
