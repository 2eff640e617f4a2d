specVersion: v1
kind: LISTING
metadata:
  slug: NOTES
  version: 1
spec:
  listingKind: BLUEPRINT
  displayName: Notes
  summary: A place to keep notes.
  category: AI_ML
  lifecycleStage: STABLE
