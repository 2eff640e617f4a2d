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
    web:
      componentRef: ./web.yaml
      compute:
        profile: general.standard.small
      bindings:
        one:
          parameter: key
        two:
          parameter: key
        three:
          parameter: site
        four:
          parameter: site
