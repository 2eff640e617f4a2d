# A component item that runs nothing, and has no pictures.
specVersion: v2
kind: LISTING
metadata:
  slug: object-store
spec:
  itemType: COMPONENT
  displayName: Object store
  summary: Hands a bucket of your organization's to the other nodes of a blueprint.
  category: STORAGE
  lifecycleStage: EXPERIMENTAL
  tags: [s3, buckets]
