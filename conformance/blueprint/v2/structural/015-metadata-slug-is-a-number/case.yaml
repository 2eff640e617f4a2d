specVersion: v2
kind: BLUEPRINT
metadata:
  slug: 7
  revision: 1
spec:
  nodes: {}
