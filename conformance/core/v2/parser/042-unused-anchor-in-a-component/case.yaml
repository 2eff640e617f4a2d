specVersion: v2
kind: COMPONENT
metadata: &a
  revision: 1
spec:
  type: WORKER
