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
  description: |
    # Links

    [a](https:) [b](https://) [c](http:x) [d](mailto:) [e](https://example.org:99999) [f](https://[::1]/)
