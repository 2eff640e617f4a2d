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
      from: ${{ connections.llm.default }}
  nodes:
    web:
      componentRef: ./web.yaml
      bindings:
        url:
          template: ${{ parameters.key }}${{ parameters.site }}
          format: TEXT
