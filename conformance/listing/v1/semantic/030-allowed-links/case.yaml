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
    [a](https://example.org) [b](HTTP://example.org "Title") [c](MailTo:a@example.org)
    [d](#usage) [e](#) <https://example.org> <a@example.org> [guide]

    [guide]: <https://example.org/a guide>
