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
  overview: '[a](HTTPS://a) [b](http://b)'
  gettingStarted: '[c](MailTo:c) [d](#d)'
