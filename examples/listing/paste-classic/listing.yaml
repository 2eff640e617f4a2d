# An item that is being withdrawn, with no media.
specVersion: v1
kind: LISTING
metadata:
  slug: paste-classic
  version: 9
spec:
  listingKind: BLUEPRINT
  displayName: Paste Classic
  summary: Share snippets of text. No longer developed; existing installations keep running.
  category: COMMUNICATION
  lifecycleStage: SUNSET
  description: |
    > This item gets no more updates. See [moving on](#moving-on).

    ## Moving on

    1. Export your pastes from **Settings**.
    2. Follow the [migration guide][guide].

    [guide]: https://paste.example.org/migrate
  supportUrl: https://paste.example.org/migrate
