specVersion: v2
kind: LISTING
metadata:
  slug: notes
spec:
  itemType: BLUEPRINT
  displayName: Notes
  summary: A place to keep notes.
  category: PRODUCTIVITY
  lifecycleStage: STABLE
  screenshots:
    - file: media/a.png
    - file: media/b.png
    - file: media/c.png
    - file: media/b.png
    - file: media/b.png
