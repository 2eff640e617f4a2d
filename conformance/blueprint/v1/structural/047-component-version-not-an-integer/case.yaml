specVersion: v1
kind: BLUEPRINT
metadata:
  slug: notes
  version: 1
spec:
  components:
    quoted:
      component: 7c9e6679-7425-40de-944b-e07fc1f90ae7
      componentVersion: '2'
      size: general.standard.small
    fraction:
      component: 7c9e6679-7425-40de-944b-e07fc1f90ae7
      componentVersion: 1.5
      size: general.standard.small
    empty:
      component: 7c9e6679-7425-40de-944b-e07fc1f90ae7
      componentVersion: null
      size: general.standard.small
