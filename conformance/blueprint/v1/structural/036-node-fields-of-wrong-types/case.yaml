specVersion: v1
kind: BLUEPRINT
metadata:
  slug: notes
  version: 1
spec:
  components:
    web:
      component: 7
      size: 2
      connections: null
      advanced: []
    db: ./db.yaml
