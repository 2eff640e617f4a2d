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
  icon: media/folder-ten/folder-ten/folder-ten/folder-ten/folder-ten/folder-ten/folder-ten/folder-ten/folder-ten/folder-ten/folder-ten/folder-ten/folder-ten/folder-ten/folder-ten/folder-ten/folder-ten/folder-ten/folder-ten/folder-ten/folder-ten/folder-ten/folder-ten/folder-ten/folder-ten/folder-ten/folder-ten/folder-ten/folder-ten/folder-ten/folder-ten/folder-ten/folder-ten/folder-ten/folder-ten/folder-ten/folder-ten/folder-ten/folder-ten/folder-ten/aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa.png
  screenshots:
    - file: media/folder-ten/folder-ten/folder-ten/folder-ten/folder-ten/folder-ten/folder-ten/folder-ten/folder-ten/folder-ten/folder-ten/folder-ten/folder-ten/folder-ten/folder-ten/folder-ten/folder-ten/folder-ten/folder-ten/folder-ten/folder-ten/folder-ten/folder-ten/folder-ten/folder-ten/folder-ten/folder-ten/folder-ten/folder-ten/folder-ten/folder-ten/folder-ten/folder-ten/folder-ten/folder-ten/folder-ten/folder-ten/folder-ten/folder-ten/folder-ten/aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa.png
