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
            path: /.mushers
        b:
          visibility: PUBLIC
          mount:
            node: web
            endpoint: host
            path: /.../.musher
        c:
          visibility: PUBLIC
          mount:
            node: web
            endpoint: host
            path: /api/v1
        d:
          visibility: PUBLIC
          mount:
            node: web
            endpoint: host
            path: /api/v10
        e:
          visibility: PUBLIC
          mount:
            node: web
            endpoint: host
            path: /API
