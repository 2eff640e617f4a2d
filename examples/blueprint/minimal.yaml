specVersion: v1
kind: BLUEPRINT
metadata:
  slug: notes  # The folder's name: save this as notes/blueprint.yaml
  version: 1
spec:
  components:
    web:
      component: 7c9e6679-7425-40de-944b-e07fc1f90ae7  # The id of a published component
      componentVersion: 1
      size: general.standard.small
