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
    api:
      component: 7c9e6679-7425-40de-944b-e07fc1f90ae7
      componentVersion: 1
      size: general.standard.small
  parameters:
    title:
      schema:
        type: STRING
      ui:
        label: Value
