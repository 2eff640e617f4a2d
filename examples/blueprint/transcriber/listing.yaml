specVersion: v1
kind: LISTING
metadata:
  slug: transcriber
  version: 4
spec:
  listingKind: BLUEPRINT
  displayName: Transcriber
  summary: Turns recordings into text on a GPU, behind a small HTTP API.
  category: AI_ML
  lifecycleStage: BETA
  icon: media/icon.png
