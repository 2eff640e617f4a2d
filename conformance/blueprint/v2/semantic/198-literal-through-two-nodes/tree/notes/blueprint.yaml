specVersion: v2
kind: BLUEPRINT
metadata:
  slug: notes
  revision: 1
spec:
  nodes:
    web:
      componentRef: ./web.yaml
      compute:
        profile: general.standard.small
      bindings:
        url:
          node: api
          output: url
    app:
      componentRef: ./web.yaml
      compute:
        profile: general.standard.small
      bindings:
        url:
          node: api
          output: url
    api:
      componentRef: ./api.yaml
      bindings:
        url:
          node: db
          output: url
    db:
      componentRef: ./api.yaml
      bindings:
        url:
          value: ab
