specVersion: v2
kind: COMPONENT
spec:
  type: WORKER
