specVersion: v2
kind: BLUEPRINT
metadata:
  slug: notes
  revision: 1
spec:
  parameters:
    site:
      ui:
        label: Site
  nodes:
    db:
      componentRef: ./db.yaml
    web:
      componentRef: ./web.yaml
      compute:
        profile: general.standard.small
      bindings:
        url:
          template: ${{ parameters.site }} ${{nodes.db.outputs.url}} ${{nodes.db.outputs.port}} ${{nodes.db.outputs.ratio}}
            ${{nodes.db.outputs.tls}}
          format: TEXT
