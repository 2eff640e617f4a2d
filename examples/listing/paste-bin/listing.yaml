# A component item: no blueprint, and exactly one component.
specVersion: v2
kind: LISTING
metadata:
  slug: paste-bin
spec:
  itemType: COMPONENT
  displayName: Paste Bin
  summary: Share snippets of text that expire.
  category: DEVELOPER_TOOLS
  lifecycleStage: BETA
  overview: |
    Paste some text and get a short link. The [guide](https://paste.example.org/guide) has more.

    A snippet such as `<script>` is shown as text.
  gettingStarted: Open the address of the `web` endpoint, and paste.
  tags: [pastebin, snippets]
  sourceRepositoryURL: https://git.example.org/paste-bin
  license: MIT OR Apache-2.0
  icon: media/icon.png
