specVersion: v2
kind: LISTING
metadata:
  revision: 1
spec:
  type: WORKER
