specVersion: v2
kind: BLUEPRINT
metadata:
  slug: notes
  revision: 1
spec:
  parameters:
    key:
      ui:
        label: Site
    site:
      ui:
        label: Site
  nodes: {}
