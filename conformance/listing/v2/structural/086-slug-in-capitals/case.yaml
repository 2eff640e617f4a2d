specVersion: v2
kind: LISTING
metadata:
  slug: NOTES
spec:
  itemType: BLUEPRINT
  displayName: Notes
  summary: A place to keep notes.
  category: MEDIA
  lifecycleStage: STABLE
