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
  screenshots:
    - file: media/b.png
    - file: media/a.png
    - file: media/a.jpg
    - file: media/x/a.png
    - file: media/c.png
    - file: media/y/a.PNG
