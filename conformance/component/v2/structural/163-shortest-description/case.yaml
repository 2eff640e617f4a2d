specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
  description: A
spec:
  type: WORKER
