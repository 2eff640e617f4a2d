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
  overview: '![a](media/a.png) ![b](media/b.png)'
  gettingStarted: '![a](media/a.png) ![b](media/b.png)'
  screenshots:
    - file: media/a.png
    - file: media/b.png
