specVersion: v2
kind: BLUEPRINT
metadata:
  slug: notes
  revision: 1
spec:
  parameters:
    site:
      ui:
        label: Site
        prominence: secondary
  nodes:
    web:
      componentRef: ./web.yaml
      bindings:
        url:
          parameter: site
