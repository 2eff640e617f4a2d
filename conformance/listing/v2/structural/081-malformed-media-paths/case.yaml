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
  icon: media/icon.svg
  screenshots:
    - file: ./media/a.png
    - file: media/../a.png
    - file: media/a.png.exe
    - file: media/a b.png
    - file: a.png
