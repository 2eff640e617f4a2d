specVersion: v2
kind: BLUEPRINT
metadata:
  slug: notes
  revision: 1
spec:
  parameters:
    site:
      from: ${{ connections.llm }}/v1
  nodes:
    web:
      componentRef: ./web.yaml
      bindings:
        url:
          parameter: site
