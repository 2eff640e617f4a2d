specVersion: v2
kind: BLUEPRINT
metadata:
  slug: notes
  revision: 1
spec:
  nodes:
    db:
      componentRef: ./db.yaml
    web:
      componentRef: ./web.yaml
      startAfter:
        - node: db
          condition: ready
