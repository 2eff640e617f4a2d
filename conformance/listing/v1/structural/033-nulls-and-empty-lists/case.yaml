specVersion: v1
kind: LISTING
metadata:
  slug: notes
  version: 1
spec:
  listingKind: BLUEPRINT
  displayName: Notes
  summary: A place to keep notes.
  category: PRODUCTIVITY
  lifecycleStage: STABLE
  description: null
  homepageUrl: null
  sourceRepoUrl: null
  supportUrl: null
  license: null
  icon: null
  tags: []
  screenshots: []
