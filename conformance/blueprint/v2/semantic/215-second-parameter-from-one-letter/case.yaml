specVersion: v2
kind: BLUEPRINT
metadata:
  slug: notes
  revision: 1
spec:
  parameters:
    key:
      ui:
        label: Site
    site:
      from: x
  nodes:
    web:
      componentRef: ./web.yaml
      bindings:
        key:
          parameter: key
        url:
          parameter: site
