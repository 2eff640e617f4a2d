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
    number:
      schema:
        type: NUMBER
        format: URI
      ui:
        label: Value
    boolean:
      schema:
        type: BOOLEAN
        format: URI
      ui:
        label: Value
    json:
      schema:
        type: JSON
        format: URI
      ui:
        label: Value
