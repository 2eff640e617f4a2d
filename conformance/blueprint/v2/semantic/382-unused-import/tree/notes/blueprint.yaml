specVersion: v2
kind: BLUEPRINT
metadata:
  slug: notes
  revision: 1
spec:
  parameters:
    queue:
      from: ${{ exports.jobs-frontend }}
  nodes: {}
