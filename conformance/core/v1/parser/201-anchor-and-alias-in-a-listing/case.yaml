specVersion: v1
kind: LISTING
metadata:
  slug: &slug notes
  version: 1
spec:
  listingKind: BLUEPRINT
  displayName: *slug
  summary: A place to keep notes.
  category: PRODUCTIVITY
  lifecycleStage: STABLE
