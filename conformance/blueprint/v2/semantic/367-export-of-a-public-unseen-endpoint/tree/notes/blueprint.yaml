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
      compute:
        profile: general.standard.small
      componentRef: 7c9e6679-7425-40de-944b-e07fc1f90ae7
      revision: 1
      exposure:
        grpc: {visibility: PUBLIC}
