specVersion: v2
kind: LISTING
metadata:
  slug: notes
  revision: 1
spec:
  nodes: {}
