specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
  description: off
spec:
  type: WORKER
