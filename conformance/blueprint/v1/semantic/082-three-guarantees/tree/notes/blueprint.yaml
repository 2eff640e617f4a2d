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
    asked:
      schema:
        type: STRING
      ui:
        label: Value
      isRequired: true
    made:
      schema:
        type: STRING
        isSensitive: true
      ui:
        label: Value
      generator: {}
    preset:
      schema:
        type: STRING
        default: ''
      ui:
        label: Value
