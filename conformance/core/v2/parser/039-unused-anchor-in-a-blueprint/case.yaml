specVersion: v2
kind: BLUEPRINT
metadata: &a
  slug: notes
  revision: 1
spec:
  nodes: {}
