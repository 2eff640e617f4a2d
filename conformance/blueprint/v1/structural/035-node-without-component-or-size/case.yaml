specVersion: v1
kind: BLUEPRINT
metadata:
  slug: notes
  version: 1
spec:
  components:
    no-component:
      componentVersion: 1
      size: general.standard.small
    no-size:
      component: ./web.yaml
