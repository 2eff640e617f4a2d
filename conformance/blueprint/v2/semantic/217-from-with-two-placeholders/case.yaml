specVersion: v2
kind: BLUEPRINT
metadata:
  slug: notes
  revision: 1
spec:
  parameters:
    site:
      from: ${{ variables.a }}${{ deployment.id }}
  nodes:
    web:
      componentRef: ./web.yaml
      bindings:
        url:
          parameter: site
