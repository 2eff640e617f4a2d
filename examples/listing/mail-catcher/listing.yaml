# A component on its own. The item has no blueprint, and the component's version is its own.
specVersion: v1
kind: LISTING
metadata:
  slug: mail-catcher
  version: 2
spec:
  listingKind: COMPONENT
  displayName: Mail Catcher
  summary: An SMTP server that keeps every message and delivers none, for staging.
  category: DEVELOPER_TOOLS
  lifecycleStage: EXPERIMENTAL
  description: Wire its `url` output to any input whose semantic type is `SMTP`.
  license: MIT
  tags: [smtp, testing]
  icon: media/icon.png
