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
    fields:
      schema:
        type: 1
        format: 1
        pattern: 1
        enum: a
        isSensitive: 'no'
      ui:
        label: 1
    port:
      schema:
        type: NUMBER
        default: 8080
        enum:
          - 8080
      ui:
        label: Value
