specVersion: v2
kind: BLUEPRINT
metadata:
  slug: notes
  revision: 1
spec:
  parameters:
    site:
      generator:
        byteLength: 32
        encoding: HEX
  nodes:
    web:
      componentRef: ./web.yaml
      bindings:
        url:
          parameter: site
