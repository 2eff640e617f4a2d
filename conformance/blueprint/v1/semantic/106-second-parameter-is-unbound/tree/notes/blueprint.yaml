specVersion: v1
kind: BLUEPRINT
metadata:
  slug: notes
  version: 1
spec:
  components:
    web:
      component: ./web.yaml
      size: general.standard.small
  parameters:
    a:
      schema:
        type: STRING
      ui:
        label: A
    constructor:
      schema:
        type: STRING
      ui:
        label: A
    c:
      schema:
        type: STRING
      ui:
        label: A
    ~/:
      schema:
        type: STRING
      ui:
        label: A
    b:
      schema:
        type: JSON
      ui:
        label: A
