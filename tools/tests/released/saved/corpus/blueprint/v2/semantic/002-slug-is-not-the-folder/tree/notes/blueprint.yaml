specVersion: v2
kind: BLUEPRINT
metadata:
  slug: diary
  revision: 1
spec:
  nodes: {}
