specVersion: v1
kind: listing
metadata:
  slug: notes
  version: 1
spec:
  listingKind: BLUEPRINT
  displayName: Notes
  summary: A place to keep notes.
  category: AI_ML
  lifecycleStage: STABLE
