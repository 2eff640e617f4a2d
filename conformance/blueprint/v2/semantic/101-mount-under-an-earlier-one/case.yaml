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
        host: PUBLIC
        a:
          visibility: PUBLIC
          mount:
            node: web
            endpoint: host
            path: /api
        b:
          visibility: PUBLIC
          mount:
            node: web
            endpoint: host
            path: /docs
        http:
          visibility: PUBLIC
          mount:
            node: web
            endpoint: host
            path: /api/v1/users
