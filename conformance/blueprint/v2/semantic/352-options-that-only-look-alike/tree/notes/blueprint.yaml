specVersion: v2
kind: BLUEPRINT
metadata:
  slug: notes
  revision: 1
spec:
  parameters:
    site:
      ui:
        label: A field
        options:
          - {value: 1, label: Choice 1}
          - {value: true, label: Choice 2}
          - {value: '1', label: Choice 3}
  nodes:
    web:
      componentRef: ./web.yaml
      compute:
        profile: general.standard.small
      bindings:
        url:
          template: ${{ parameters.site }}
          format: TEXT
