specVersion: v2
kind: BLUEPRINT
metadata:
  slug: notes
  revision: 1
spec:
  parameters:
    site:
      default: 1.0
      ui:
        label: Site
        options:
          - value: 0
            label: A choice
          - value: 1
            label: A choice
  nodes:
    web:
      componentRef: ./web.yaml
      compute:
        profile: general.standard.small
      bindings:
        url:
          parameter: site
