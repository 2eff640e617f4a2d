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
          value: a
    web:
      componentRef: ./db.yaml
