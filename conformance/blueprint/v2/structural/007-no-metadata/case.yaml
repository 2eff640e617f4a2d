specVersion: v2
kind: BLUEPRINT
spec:
  nodes: {}
