specVersion: v2
kind: BLUEPRINT
metadata:
  slug: notes
  revision: 1
spec:
  parameters:
    key:
      from: ${{ variables.key }}
    site:
      from: variables.site
  nodes:
    web:
      componentRef: ./web.yaml
      bindings:
        key:
          parameter: key
        url:
          parameter: site
