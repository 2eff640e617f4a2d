specVersion: v2
kind: BLUEPRINT
metadata:
  slug: notes  # The folder's name: save this as notes/blueprint.yaml
  revision: 1
spec:
  nodes:
    web:
      componentRef: 7c9e6679-7425-40de-944b-e07fc1f90ae7  # The id of a published component
      revision: 1
      compute:
        profile: general.standard.small
