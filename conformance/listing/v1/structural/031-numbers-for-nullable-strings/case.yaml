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
  description: 1
  homepageUrl: 1
  sourceRepoUrl: 1
  supportUrl: 1
  license: 1
  icon: 1
