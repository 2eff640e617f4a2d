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
        prominence: SECONDARY
        order: -1
        examples:
          - a
        enumLabels:
          a: A
  nodes:
    web:
      componentRef: ./web.yaml
      bindings:
        url:
          parameter: site
