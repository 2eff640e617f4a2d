specVersion: v2
kind: LISTING
metadata:
  slug: notes
  revision: 1
spec:
  itemType: BLUEPRINT
  displayName: Notes
  summary: A place to keep notes.
  category: PRODUCTIVITY
  lifecycleStage: STABLE
  description: Notes.
  screenshots:
    - file: media/a.png
      width: 1
status: new
