specVersion: v2
kind: BLUEPRINT
metadata: []
spec:
  nodes: {}
