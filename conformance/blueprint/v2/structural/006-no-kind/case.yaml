specVersion: v2
metadata:
  slug: notes
  revision: 1
spec:
  nodes: {}
