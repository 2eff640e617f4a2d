specVersion: v2
kind: BLUEPRINT
metadata:
  slug: notes
  revision: 1
spec:
  nodes:
    web:
      componentRef: ./web.yaml
      exposure:
        http:
          visibility: PUBLIC
          mount:
            node: app
            endpoint: http
            path: /api
            stripPrefix: x
