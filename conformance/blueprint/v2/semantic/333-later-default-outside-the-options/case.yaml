specVersion: v2
kind: BLUEPRINT
metadata:
  slug: notes
  revision: 1
spec:
  parameters:
    mode:
      ui:
        label: Site
    key:
      default: a
      ui:
        label: Site
        options:
          - value: a
            label: A choice
    site:
      default: a
      ui:
        label: Site
        options:
          - value: b
            label: A choice
  nodes:
    web:
      componentRef: ./web.yaml
      bindings:
        mode:
          parameter: mode
        key:
          parameter: key
        url:
          parameter: site
