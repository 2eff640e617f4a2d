specVersion: v2
kind: BLUEPRINT
metadata:
  slug: notes
  revision: 1
spec:
  parameters:
    mode:
      default: Fast
      ui:
        label: Mode
        options:
          - {value: fast, label: One}
  nodes:
    web:
      componentRef: ./web.yaml
      compute:
        profile: general.standard.small
      bindings:
        url: {parameter: mode}
