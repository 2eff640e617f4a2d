specVersion: v2
kind: BLUEPRINT
metadata:
  revision: 1
spec:
  nodes: {}
