specVersion: v2
kind: LISTING
metadata:
  slug: null
spec:
  itemType: null
  displayName: null
  summary: null
  category: null
  lifecycleStage: null
  overview: null
  gettingStarted: null
  homepageURL: null
  sourceRepositoryURL: null
  supportURL: null
  tags: null
  license: null
  icon: null
  screenshots: null
