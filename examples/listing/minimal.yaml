specVersion: v1
kind: LISTING
metadata:
  slug: notes  # The folder's name: save this as notes/listing.yaml
  version: 1
spec:
  listingKind: BLUEPRINT
  displayName: Notes
  summary: A place to keep notes.
  category: PRODUCTIVITY
  lifecycleStage: STABLE
