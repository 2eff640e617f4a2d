specVersion: v2
kind: BLUEPRINT
metadata:
  slug: off
  revision: 1
spec:
  nodes: {}
