specVersion: v2
kind: COMPONENT
metadata:
  Revision: 1
spec:
  type: WORKER
