specVersion: v1
kind: LISTING
metadata:
  slug: notes
  version: 1
spec:
  listingKind: BLUEPRINT
  displayName: N
  summary: n
  category: PRODUCTIVITY
  lifecycleStage: STABLE
  description: ''
  license: ''
