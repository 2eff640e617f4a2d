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
  description: "> a\n>\n>     <b>\n\n> > a\n> >\n> >     <b>\n\n>> ```\n>>\n>> <b>\n>> ```\n\na\n\n1.     <b>\n\n- - a\n\n        <b>\n\na\n\n- - -\n    <b>\n\n* * *  \n    <b>\n\n___\n    <b>\n\n> a\n> ===\n>     <b>\n\n> a\n> ***\n>     <b>\n\na\n1. ```\n   <b>\n   ```\n\na\n- ~~~\n  <b>\n"
