specVersion: v1
kind: blueprint
metadata:
  slug: notes
  version: 1
spec:
  components:
    web:
      component: ./web.yaml
      size: general.standard.small
