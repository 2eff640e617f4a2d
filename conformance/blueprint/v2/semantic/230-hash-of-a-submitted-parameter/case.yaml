specVersion: v2
kind: BLUEPRINT
metadata:
  slug: notes
  revision: 1
spec:
  parameters:
    password:
      ui:
        label: Site
    site:
      hash:
        parameter: password
        algorithm: BCRYPT
  nodes:
    web:
      componentRef: ./web.yaml
      bindings:
        url:
          parameter: site
