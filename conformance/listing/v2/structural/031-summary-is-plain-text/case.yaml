specVersion: v2
kind: LISTING
metadata:
  slug: notes
spec:
  itemType: BLUEPRINT
  displayName: Notes
  summary: <b>Notes</b> and [more](more.md)
  category: PRODUCTIVITY
  lifecycleStage: STABLE
