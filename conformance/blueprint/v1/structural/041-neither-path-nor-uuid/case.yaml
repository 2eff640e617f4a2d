specVersion: v1
kind: BLUEPRINT
metadata:
  slug: notes
  version: 1
spec:
  components:
    bare-name:
      component: postgres
      componentVersion: 1
      size: general.standard.small
    bare-path:
      component: components/web.yaml
      componentVersion: 1
      size: general.standard.small
    absolute:
      component: /srv/web.yaml
      componentVersion: 1
      size: general.standard.small
    publisher:
      component: acme/postgres
      componentVersion: 1
      size: general.standard.small
    three-dots:
      component: '.../web.yaml'
      componentVersion: 1
      size: general.standard.small
    capitals:
      component: 7C9E6679-7425-40DE-944B-E07FC1F90AE7
      componentVersion: 1
      size: general.standard.small
    prefixed:
      component: urn:uuid:7c9e6679-7425-40de-944b-e07fc1f90ae7
      componentVersion: 1
      size: general.standard.small
    suffixed:
      component: 7c9e6679-7425-40de-944b-e07fc1f90ae7@2
      componentVersion: 1
      size: general.standard.small
