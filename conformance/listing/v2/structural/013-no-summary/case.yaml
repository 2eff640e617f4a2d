specVersion: v2
kind: LISTING
metadata:
  slug: notes
spec:
  itemType: BLUEPRINT
  displayName: Notes
  category: PRODUCTIVITY
  lifecycleStage: STABLE
