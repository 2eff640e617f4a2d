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
  license: (A OR B OR C OR D OR E OR F OR G OR H OR I) AND (A OR B OR C OR D OR E OR F OR G OR H OR I)
