specVersion: v2
kind: BLUEPRINT
metadata:
  slug: notes
  revision: 1
spec:
  exports:
    frontend: {node: web, endpoint: grpc}
  nodes:
    web:
      componentRef: ./web.yaml
      compute:
        profile: general.standard.small
      exposure: {grpc: PUBLIC}
