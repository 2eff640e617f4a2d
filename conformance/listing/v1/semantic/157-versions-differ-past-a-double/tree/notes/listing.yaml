specVersion: v1
kind: LISTING
metadata:
  slug: notes
  version: 9007199254740993
spec:
  listingKind: BLUEPRINT
  displayName: Notes
  summary: A place to keep notes.
  category: PRODUCTIVITY
  lifecycleStage: STABLE
