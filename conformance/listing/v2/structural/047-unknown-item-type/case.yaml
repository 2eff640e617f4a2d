specVersion: v2
kind: LISTING
metadata:
  slug: notes
spec:
  itemType: blueprint
  displayName: Notes
  summary: A place to keep notes.
  category: PRODUCTIVITY
  lifecycleStage: STABLE
