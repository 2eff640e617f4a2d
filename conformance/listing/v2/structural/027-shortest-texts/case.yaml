specVersion: v2
kind: LISTING
metadata:
  slug: notes
spec:
  itemType: BLUEPRINT
  displayName: N
  summary: N
  category: PRODUCTIVITY
  lifecycleStage: STABLE
  overview: ''
  gettingStarted: ''
  tags: []
  screenshots: []
