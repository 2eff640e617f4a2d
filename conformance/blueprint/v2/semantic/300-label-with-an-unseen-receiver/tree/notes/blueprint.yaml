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
        enumLabels:
          a: A choice
  nodes:
    db:
      componentRef: 7c9e6679-7425-40de-944b-e07fc1f90ae7
      revision: 1
      bindings:
        url:
          parameter: site
    web:
      componentRef: ./web.yaml
      compute:
        profile: general.standard.small
      bindings:
        url:
          parameter: site
