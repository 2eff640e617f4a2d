specVersion: v2
kind: LISTING
metadata:
  slug: notes
