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
  overview: '![a](media/a.png) ![b](//example.org/media/a.png)'
  gettingStarted: '![a](media/a.png) ![b](media/a.png.svg)'
