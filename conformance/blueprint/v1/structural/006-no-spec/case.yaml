specVersion: v1
kind: BLUEPRINT
metadata:
  slug: notes
  version: 1
