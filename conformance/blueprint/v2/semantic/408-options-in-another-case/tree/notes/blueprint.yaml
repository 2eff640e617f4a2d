specVersion: v2
kind: BLUEPRINT
metadata:
  slug: notes
  revision: 1
spec:
  parameters:
    mode:
      ui:
        label: Mode
        options:
          - {value: fast, label: One}
          - {value: Fast, label: Two}
  nodes:
    web:
      componentRef: ./web.yaml
      compute:
        profile: general.standard.small
      bindings:
        url: {parameter: mode}
