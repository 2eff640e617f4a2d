specVersion: v2
kind: BLUEPRINT
metadata:
  slug: notes
spec:
  nodes: {}
