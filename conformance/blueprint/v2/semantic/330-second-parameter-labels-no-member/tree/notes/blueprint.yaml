specVersion: v2
kind: BLUEPRINT
metadata:
  slug: notes
  revision: 1
spec:
  parameters:
    key:
      ui:
        label: Site
        enumLabels:
          a: A choice
    site:
      ui:
        label: Site
        enumLabels:
          a: A choice
  nodes:
    db:
      componentRef: ./db.yaml
      compute:
        profile: general.standard.small
      bindings:
        url:
          parameter: key
    web:
      componentRef: ./web.yaml
      compute:
        profile: general.standard.small
      bindings:
        url:
          parameter: site
