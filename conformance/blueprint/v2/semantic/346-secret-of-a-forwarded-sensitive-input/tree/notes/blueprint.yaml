specVersion: v2
kind: BLUEPRINT
metadata:
  slug: notes
  revision: 1
spec:
  parameters:
    key: {generator: {}}
  nodes:
    db:
      componentRef: ./db.yaml
      bindings:
        key: {parameter: key}
    web:
      componentRef: ./web.yaml
      compute:
        profile: general.standard.small
      bindings:
        url:
          template: ${{ nodes.db.outputs.key }}
          format: TEXT
