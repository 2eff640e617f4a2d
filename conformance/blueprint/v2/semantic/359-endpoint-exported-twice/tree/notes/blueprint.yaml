specVersion: v2
kind: BLUEPRINT
metadata:
  slug: notes
  revision: 1
spec:
  exports:
    one: {node: web, endpoint: dns}
    two: {node: web, endpoint: dns}
  nodes:
    web:
      componentRef: ./web.yaml
      compute:
        profile: general.standard.small
