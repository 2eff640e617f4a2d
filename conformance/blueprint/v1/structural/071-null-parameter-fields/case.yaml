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
    json:
      schema:
        type: JSON
        format: null
        pattern: null
        enum: []
        default: null
        isSensitive: false
      ui:
        label: Value
      description: null
      generator: null
