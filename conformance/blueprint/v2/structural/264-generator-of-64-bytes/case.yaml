specVersion: v2
kind: BLUEPRINT
metadata:
  slug: notes
  revision: 1
spec:
  parameters:
    site:
      generator:
        byteLength: 64
        encoding: BASE64URL
  nodes:
    web:
      componentRef: ./web.yaml
      bindings:
        url:
          parameter: site
