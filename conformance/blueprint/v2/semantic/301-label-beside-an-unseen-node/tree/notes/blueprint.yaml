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
        enumLabels:
          a: A choice
  nodes:
    db:
      componentRef: 7c9e6679-7425-40de-944b-e07fc1f90ae7
      revision: 1
      bindings:
        url:
          parameter: key
    api:
      componentRef: ./api.yaml
      compute:
        profile: general.standard.small
      bindings:
        url:
          parameter: key
    web:
      componentRef: ./api.yaml
      compute:
        profile: general.standard.small
      bindings:
        url:
          parameter: site
