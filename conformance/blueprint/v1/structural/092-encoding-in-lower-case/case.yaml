specVersion: v1
kind: BLUEPRINT
metadata:
  slug: notes
  version: 1
spec:
  components:
    web:
      component: ./components/web.yaml
      size: general.standard.small
  parameters:
    hex:
      schema:
        type: STRING
        isSensitive: true
      ui:
        label: Value
      generator:
        encoding: hex
