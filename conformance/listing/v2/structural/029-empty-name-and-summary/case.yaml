specVersion: v2
kind: LISTING
metadata:
  slug: notes
spec:
  itemType: BLUEPRINT
  displayName: ''
  summary: ''
  category: PRODUCTIVITY
  lifecycleStage: STABLE
