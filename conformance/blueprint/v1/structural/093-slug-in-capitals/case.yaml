specVersion: v1
kind: BLUEPRINT
metadata:
  slug: NOTES
  version: 1
spec:
  components:
    web:
      component: ./web.yaml
      size: general.standard.small
