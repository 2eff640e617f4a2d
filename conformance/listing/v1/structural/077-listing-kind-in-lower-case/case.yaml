specVersion: v1
kind: LISTING
metadata:
  slug: notes
  version: 1
spec:
  listingKind: blueprint
  displayName: Notes
  summary: A place to keep notes.
  category: AI_ML
  lifecycleStage: STABLE
