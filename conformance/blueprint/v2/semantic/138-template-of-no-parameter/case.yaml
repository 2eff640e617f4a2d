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
    web:
      componentRef: ./web.yaml
      bindings:
        url:
          template: ${{ parameters.site }}${{ parameters.other }}
          format: TEXT
