specVersion: v2
kind: BLUEPRINT
metadata:
  slug: notes
  revision: 1
spec:
  nodes:
    db:
      componentRef: ./db.yaml
    api:
      componentRef: ./api.yaml
      startAfter:
        - node: db
          condition: READY
    web:
      componentRef: ./web.yaml
      startAfter:
        - node: cache
          condition: READY
