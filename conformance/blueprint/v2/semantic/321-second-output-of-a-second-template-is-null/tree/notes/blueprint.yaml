specVersion: v2
kind: BLUEPRINT
metadata:
  slug: notes
  revision: 1
spec:
  nodes:
    db:
      componentRef: ./db.yaml
    web:
      componentRef: ./web.yaml
      compute:
        profile: general.standard.small
      bindings:
        key:
          template: ${{ nodes.db.outputs.url }}
          format: TEXT
        url:
          template: ${{ nodes.db.outputs.url }}${{ nodes.db.outputs.none }}
          format: TEXT
