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
    mail:
      schema:
        type: STRING
        format: EMAIL
      ui:
        label: Value
    link:
      schema:
        type: STRING
        format: URI
      ui:
        label: Value
    api:
      schema:
        type: STRING
        format: ENDPOINT_URL
      ui:
        label: Value
    database:
      schema:
        type: STRING
        format: CONNECTION_STRING
      ui:
        label: Value
