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
        other:
          fromRole: db
          fromOutput: other
        empty:
          fromRole: db
          fromOutput: empty
        absent:
          fromRole: db
          fromOutput: absent
    db:
      component: ./components/db.yaml
      size: general.standard.small
