specVersion: v2
kind: BLUEPRINT
metadata:
  slug: notes
  revision: 1
spec:
  nodes:
    app:
      componentRef: ./app.yaml
      exposure:
        http: PUBLIC
        admin: PUBLIC
    web:
      componentRef: ./web.yaml
      exposure:
        http: PUBLIC
        a:
          visibility: PUBLIC
          mount:
            node: app
            endpoint: http
            path: /api
        b:
          visibility: PUBLIC
          mount:
            node: app
            endpoint: admin
            path: /api
        c:
          visibility: PUBLIC
          mount:
            node: web
            endpoint: http
            path: /api
