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
    site:
      ui:
        label: Site
  nodes:
    api:
      componentRef: ./api.yaml
      compute:
        profile: general.standard.small
      bindings:
        url:
          parameter: key
    db:
      componentRef: ./db.yaml
      compute:
        profile: general.standard.small
      bindings:
        url:
          parameter: site
    web:
      componentRef: ./api.yaml
      compute:
        profile: general.standard.small
      bindings:
        url:
          parameter: site
