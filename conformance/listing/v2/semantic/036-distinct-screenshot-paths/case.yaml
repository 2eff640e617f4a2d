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
  icon: media/a.png
  overview: '![a](media/a.png)'
  screenshots:
    - file: media/a.png
    - file: media/A.png
    - file: media/small/a.png
