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
  overview: '![a](media/a.png) ![b](https://b.example/media/b.png)'
  gettingStarted: '![c](./media/c.png)'
