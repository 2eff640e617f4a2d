specVersion: v1
kind: BLUEPRINT
metadata:
  Slug: notes
  version: 1
spec:
  components:
    web:
      component: ./components/web.yaml
      size: general.standard.small
