specVersion: v2
kind: BLUEPRINT
metadata:
  slug: notes
  revision: 1
spec:
  parameters:
    key:
      ui:
        label: A field
        options:
          - {value: a, label: Choice 1}
          - {value: b, label: Choice 2}
    site:
      ui:
        label: A field
        options:
          - {value: a, label: Choice 1}
  nodes:
    web:
      componentRef: ./web.yaml
      compute:
        profile: general.standard.small
      bindings:
        key: {parameter: key}
        url:
          template: user:${{ parameters.site }}
          format: TEXT
