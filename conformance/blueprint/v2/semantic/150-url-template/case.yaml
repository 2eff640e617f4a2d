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
    web:
      componentRef: ./web.yaml
      bindings:
        url:
          template: Git+ssh.2-x://u:${{ parameters.site }}@[::1]/Az09-._~!$&'()*+,;=%20?${{ parameters.site
            }}#f
          format: URL
