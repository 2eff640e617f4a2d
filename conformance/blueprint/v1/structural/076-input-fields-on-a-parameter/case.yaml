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
    supplied:
      schema:
        type: STRING
      ui:
        label: Value
      suppliedBy: USER
    targeted:
      schema:
        type: STRING
      ui:
        label: Value
      target:
        envVarKey: TITLE
    defaulted:
      schema:
        type: STRING
      ui:
        label: Value
      platformDefault:
        source: PUBLIC_URL
