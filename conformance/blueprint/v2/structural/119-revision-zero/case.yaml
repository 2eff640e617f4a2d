specVersion: v2
kind: BLUEPRINT
metadata:
  slug: notes
  revision: 0
spec:
  nodes: {}
