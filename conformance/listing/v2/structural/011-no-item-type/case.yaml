specVersion: v2
kind: LISTING
metadata:
  slug: notes
spec:
  displayName: Notes
  summary: A place to keep notes.
  category: PRODUCTIVITY
  lifecycleStage: STABLE
