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
  homepageUrl: "https://example.org/\u00a0a"
  sourceRepoUrl: "https://example.org/ a"
  supportUrl: "https://example.org/\uFEFFa"
