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
        enumLabels:
          '1': A choice
          '-2.5': A choice
          '0.000001': A choice
          '1.5e-7': A choice
  nodes:
    web:
      componentRef: ./web.yaml
      compute:
        profile: general.standard.small
      bindings:
        url:
          parameter: site
