specVersion: v1
kind: LISTING
metadata: {slug: ab, version: 1}
spec:
  listingKind: BLUEPRINT
  displayName: A
  summary: A
  category: MEDIA
  lifecycleStage: BETA
  description: "[a]: media/a.png\t"
