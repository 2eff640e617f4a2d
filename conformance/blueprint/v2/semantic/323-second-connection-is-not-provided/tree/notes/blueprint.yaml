specVersion: v2
kind: BLUEPRINT
metadata:
  slug: notes
  revision: 1
spec:
  parameters:
    site:
      generator: {}
  nodes:
    db:
      componentRef: ./db.yaml
      compute:
        profile: general.standard.small
      bindings:
        apiKey:
          parameter: site
    api:
      componentRef: ./api.yaml
      bindings:
        url:
          node: db
          connection: llm
    web:
      componentRef: ./api.yaml
      bindings:
        url:
          node: db
          connection: chat
