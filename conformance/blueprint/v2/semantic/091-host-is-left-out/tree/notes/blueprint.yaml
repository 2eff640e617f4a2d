specVersion: v2
kind: BLUEPRINT
metadata:
  slug: notes
  revision: 1
spec:
  nodes:
    app:
      componentRef: ./app.yaml
      compute:
        profile: general.standard.small
    web:
      componentRef: ./app.yaml
      compute:
        profile: general.standard.small
      exposure:
        http:
          visibility: PUBLIC
          mount:
            node: app
            endpoint: http
            path: /api
