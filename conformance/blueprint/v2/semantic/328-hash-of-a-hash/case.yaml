specVersion: v2
kind: BLUEPRINT
metadata:
  slug: notes
  revision: 1
spec:
  parameters:
    password:
      generator: {}
      ui:
        label: Site
    key:
      hash:
        parameter: password
        algorithm: BCRYPT
    site:
      hash:
        parameter: key
        algorithm: BCRYPT
  nodes:
    web:
      componentRef: ./web.yaml
      bindings:
        key:
          parameter: key
        url:
          parameter: site
