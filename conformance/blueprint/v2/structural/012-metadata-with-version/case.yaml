specVersion: v2
kind: BLUEPRINT
metadata:
  slug: notes
  revision: 1
  version: x
spec:
  nodes: {}
