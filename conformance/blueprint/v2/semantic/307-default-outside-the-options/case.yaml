specVersion: v2
kind: BLUEPRINT
metadata:
  slug: notes
  revision: 1
spec:
  parameters:
    site:
      default: true
      ui:
        label: Site
        options:
          - value: 1
            label: A choice
  nodes:
    web:
      componentRef: ./web.yaml
      bindings:
        url:
          parameter: site
