specVersion: v1
kind: LISTING
metadata:
  slug: notes
  version: 1
spec:
  listingKind: BLUEPRINT
  displayName: Notes
  summary: |
    Keeps <b> tags
    and [links](ftp://example.org) as text.
  category: PRODUCTIVITY
  lifecycleStage: STABLE
