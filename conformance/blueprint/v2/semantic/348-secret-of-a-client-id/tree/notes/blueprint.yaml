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
      exposure:
        web: {visibility: PUBLIC, access: RESTRICTED, viewerIdentity: OIDC}
    web:
      componentRef: ./web.yaml
      compute:
        profile: general.standard.small
      bindings:
        url:
          template: ${{ nodes.db.outputs.key }}
          format: TEXT
