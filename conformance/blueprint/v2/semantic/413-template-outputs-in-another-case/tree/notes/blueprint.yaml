specVersion: v2
kind: BLUEPRINT
metadata:
  slug: notes
  revision: 1
spec:
  nodes:
    db:
      componentRef: ./db.yaml
      compute:
        profile: general.standard.small
    web:
      componentRef: ./web.yaml
      compute:
        profile: general.standard.small
      bindings:
        url:
          template: ${{ nodes.db.outPuts.baseURL }}
          format: TEXT
