specVersion: v2
kind: BLUEPRINT
metadata:
  slug: notes
  revision: 1
spec:
  parameters:
    site:
      generator:
        byteLength: 16
        encoding: BASE64
  nodes:
    web:
      componentRef: ./web.yaml
      bindings:
        url:
          parameter: site
