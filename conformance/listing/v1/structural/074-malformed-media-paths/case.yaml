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
    - file: ''
    - file: a.png
    - file: ./media/a.png
    - file: /media/a.png
    - file: Media/a.png
    - file: media/../a.png
    - file: media/.a.png
    - file: media//a.png
    - file: media/a b.png
    - file: media/a.gif
    - file: media/a.png.exe
    - file: https://example.org/media/a.png
