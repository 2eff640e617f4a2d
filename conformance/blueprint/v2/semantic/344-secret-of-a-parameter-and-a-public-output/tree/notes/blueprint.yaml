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
    web:
      componentRef: ./web.yaml
      compute:
        profile: general.standard.small
      bindings:
        url:
          template: ${{ parameters.key }}@${{ nodes.db.outputs.host }}
          format: TEXT
