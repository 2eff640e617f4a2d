specVersion: v1
kind: BLUEPRINT
metadata:
  slug: notes
  version: 1
spec:
  parameters:
    site:
      schema: {type: STRING}
      ui: {label: Site}
      isRequired: true
  components:
    web:
      component: ./web.yaml
      size: general.standard.small
