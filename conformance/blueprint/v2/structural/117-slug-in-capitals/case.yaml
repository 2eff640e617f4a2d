specVersion: v2
kind: BLUEPRINT
metadata:
  slug: Notes
  revision: 1
spec:
  nodes: {}
