specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: 1
  workload: null
  contract: []
