specVersion: v2
kind: blueprint
metadata:
  slug: notes
  revision: 1
spec:
  nodes: {}
