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
  homepageUrl: mailto:hello@example.org
  sourceRepoUrl: http://example.org/notes.git
  supportUrl: https://example.org/help?q=1#top
