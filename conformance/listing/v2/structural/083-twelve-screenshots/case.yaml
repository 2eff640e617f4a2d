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
  screenshots:
    - file: media/0.png
    - file: media/1.png
    - file: media/2.png
    - file: media/3.png
    - file: media/4.png
    - file: media/5.png
    - file: media/6.png
    - file: media/7.png
    - file: media/8.png
    - file: media/9.png
    - file: media/10.png
    - file: media/11.png
