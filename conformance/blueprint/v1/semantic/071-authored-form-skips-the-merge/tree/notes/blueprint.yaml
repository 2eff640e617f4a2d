specVersion: v1
kind: BLUEPRINT
metadata:
  slug: notes
  version: 1
spec:
  components:
    api:
      component: ./components/api.yaml
      size: general.standard.small
    web:
      component: ./components/web.yaml
      size: general.standard.small
  parameters:
    mail:
      schema:
        type: STRING
        format: URI
      ui:
        label: Value
      isRequired: true
