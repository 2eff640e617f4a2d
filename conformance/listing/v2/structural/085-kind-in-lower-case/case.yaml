specVersion: v2
kind: listing
metadata:
  slug: notes
spec:
  itemType: BLUEPRINT
  displayName: Notes
  summary: A place to keep notes.
  category: MEDIA
  lifecycleStage: STABLE
