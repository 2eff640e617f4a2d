specVersion: v1
kind: BLUEPRINT
metadata:
  slug: notes
  version: 1
spec:
  components:
    web:
      component: ../../outside.yaml
      size: general.standard.small
      connections:
        nothing:
          fromRole: web
          fromOutput: absent
  parameters:
    unbound:
      schema:
        type: STRING
      ui:
        label: Value
