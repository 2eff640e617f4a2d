specVersion: v2
kind: BLUEPRINT
metadata:
  slug: notes
  revision: 1
spec:
  parameters:
    site: {}
  nodes:
    db:
      componentRef: ./db.yaml
      compute:
        profile: general.standard.small
      bindings:
        url:
          value: x
    web:
      componentRef: ./db.yaml
      compute:
        profile: general.standard.small
      bindings:
        url:
          template: ${{ parameters.site }}
          format: TEXT
