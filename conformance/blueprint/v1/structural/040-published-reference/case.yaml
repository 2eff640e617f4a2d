specVersion: v1
kind: BLUEPRINT
metadata:
  slug: notes
  version: 1
spec:
  components:
    web:
      component: 7c9e6679-7425-40de-944b-e07fc1f90ae7
      componentVersion: 1
      size: general.standard.small
    nil:
      component: 00000000-0000-0000-0000-000000000000
      componentVersion: 9999
      size: general.standard.small
