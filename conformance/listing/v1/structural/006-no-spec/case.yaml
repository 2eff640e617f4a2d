specVersion: v1
kind: LISTING
metadata:
  slug: notes
  version: 1
