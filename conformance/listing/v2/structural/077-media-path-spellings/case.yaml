specVersion: v2
kind: LISTING
metadata:
  slug: notes
spec:
  itemType: BLUEPRINT
  displayName: Notes
  summary: A place to keep notes.
  category: PRODUCTIVITY
  lifecycleStage: STABLE
  icon: media/icon.PNG
  screenshots:
    - file: media/a.jpg
    - file: media/b_1/c-2.x.JPEG
    - file: media/d.webp
