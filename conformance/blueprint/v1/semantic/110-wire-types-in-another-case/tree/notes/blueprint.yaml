specVersion: v1
kind: BLUEPRINT
metadata:
  slug: notes
  version: 1
spec:
  components:
    db:
      component: ./db.yaml
      size: general.standard.small
    web:
      component: ./web.yaml
      size: general.standard.small
      connections:
        url: {fromRole: db, fromOutput: url}
