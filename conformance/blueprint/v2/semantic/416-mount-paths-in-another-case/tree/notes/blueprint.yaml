specVersion: v2
kind: BLUEPRINT
metadata:
  slug: notes
  revision: 1
spec:
  nodes:
    web:
      componentRef: ./web.yaml
      compute:
        profile: general.standard.small
      exposure:
        http: PUBLIC
        api:
          visibility: PUBLIC
          mount: {node: web, endpoint: http, path: /api}
        next:
          visibility: PUBLIC
          mount: {node: web, endpoint: http, path: /API/v1}
