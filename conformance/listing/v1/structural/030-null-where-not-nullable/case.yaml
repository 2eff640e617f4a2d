specVersion: v1
kind: LISTING
metadata:
  slug: notes
  version: 1
spec:
  listingKind: null
  displayName: null
  summary: null
  category: null
  lifecycleStage: null
  tags: null
  screenshots: null
