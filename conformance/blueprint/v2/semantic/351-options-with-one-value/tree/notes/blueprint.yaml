specVersion: v2
kind: BLUEPRINT
metadata:
  slug: notes
  revision: 1
spec:
  parameters:
    first:
      ui:
        label: A field
        options:
          - {value: 1, label: Choice 1}
    site:
      ui:
        label: A field
        options:
          - {value: 1, label: Choice 1}
          - {value: 2, label: Choice 2}
          - {value: 1.0, label: Choice 3}
          - {value: 1, label: Choice 4}
  nodes:
    web:
      componentRef: ./web.yaml
      compute:
        profile: general.standard.small
      bindings:
        first: {parameter: first}
        site: {parameter: site}
