specVersion: v2
kind: BLUEPRINT
metadata:
  slug: notes
  revision: 1
spec:
  parameters:
    password:
      generator:
        byteLength: 64
      ui:
        label: Site
    site:
      hash:
        parameter: password
        algorithm: ARGON2ID
  nodes:
    web:
      componentRef: ./web.yaml
      bindings:
        url:
          parameter: site
