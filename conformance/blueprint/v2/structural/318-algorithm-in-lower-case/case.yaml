specVersion: v2
kind: BLUEPRINT
metadata:
  slug: notes
  revision: 1
spec:
  parameters:
    site:
      hash:
        parameter: password
        algorithm: bcrypt
    password:
      generator: {}
      ui:
        label: Password
  nodes:
    web:
      componentRef: ./web.yaml
      bindings:
        url:
          parameter: site
