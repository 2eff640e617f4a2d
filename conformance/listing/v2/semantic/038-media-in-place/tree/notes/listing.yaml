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
  screenshots:
    - file: media/b.png
    - file: media/c.png
  overview: '![d](media/d.png)'
  gettingStarted: '![d](media/d.png)'
