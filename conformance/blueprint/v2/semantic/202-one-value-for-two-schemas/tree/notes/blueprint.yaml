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
          value: ab
    api:
      componentRef: ./api.yaml
      bindings:
        url:
          value: a
    web:
      componentRef: ./api.yaml
      bindings:
        url:
          node: db
          output: url
