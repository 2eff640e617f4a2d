specVersion: v2
kind: BLUEPRINT
metadata:
  slug: notes
  revision: 1
spec:
  nodes:
    web:
      componentRef: ./web.yaml
      bindings:
        key:
          template: 'a:'
          format: URL
        url:
          template: '${{ nodes.db.outputs.url }} '
          format: URL
