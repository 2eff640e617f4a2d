specVersion: v2
kind: BLUEPRINT
metadata:
  slug: notes
  revision: 1
spec:
  nodes:
    db:
      componentRef: ./db.yaml
      bindings:
        url:
          node: api
          output: url
    api:
      componentRef: ./db.yaml
      bindings:
        url:
          node: web
          output: url
    web:
      componentRef: ./db.yaml
      bindings:
        url:
          node: db
          output: url
