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
    text:
      schema:
        type: STRING
        pattern: (
        enum:
          - a
          - a
        default: b
      ui:
        label: Value
      isRequired: true
      description: Shown beneath the field.
    number:
      schema:
        type: NUMBER
        pattern: ^[0-9]+$
        enum:
          - '1'
      ui:
        label: Value
    flag:
      schema:
        type: BOOLEAN
        enum:
          - 'true'
      ui:
        label: Value
    json:
      schema:
        type: JSON
        default: '{}'
      ui:
        label: Value
