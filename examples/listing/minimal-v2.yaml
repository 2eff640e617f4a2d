specVersion: v2
kind: LISTING
metadata:
  slug: notes  # Save this as notes.listing.yaml, or as listing.yaml in the item notes/
spec:
  itemType: BLUEPRINT
  displayName: Notes
  summary: A place to keep notes.
  category: PRODUCTIVITY
  lifecycleStage: STABLE
