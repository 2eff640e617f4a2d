specVersion: v2
kind: BLUEPRINT
metadata:
  slug: notes
  revision: 1
spec:
  parameters:
    site:
      ui:
        label: Site
  nodes:
    db:
      componentRef: ./db.yaml
      bindings:
        url:
          parameter: site
    web:
      componentRef: ./web.yaml
      compute:
        profile: general.standard.small
      bindings:
        url:
          node: db
          output: url
