specVersion: v1
kind: BLUEPRINT
metadata:
  slug: notes
  version: 1
spec:
  components:
    web:
      component: ./components/web.yaml
      size: general.standard.small
      connections:
        text:
          fromRole: db
          fromOutput: port
        json:
          fromRole: db
          fromOutput: port
    db:
      component: ./components/db.yaml
      size: general.standard.small
