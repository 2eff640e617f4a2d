specVersion: v1
kind: LISTING
metadata:
  slug: notes
  version: 1
spec:
  listingKind: BLUEPRINT
  displayName: ''
  summary: ''
  category: PRODUCTIVITY
  lifecycleStage: STABLE
