specVersion: v2
kind: COMPONENT
metadata: {}
spec:
  type: WORKER
