specVersion: v2
kind: BLUEPRINT
metadata:
  slug: notes
  revision: 1
spec:
  parameters:
    site:
      from: ${{ connections.llm.default }}
  nodes:
    web:
      componentRef: ./web.yaml
      bindings:
        url:
          template: ${{ parameters.site }}
          format: TEXT
