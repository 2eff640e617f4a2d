specVersion: v2
kind: BLUEPRINT
metadata:
  slug: notes
  revision: 1
spec:
  parameters:
    site:
      generator:
        encoding: hex
  nodes:
    web:
      componentRef: ./web.yaml
      bindings:
        url:
          parameter: site
