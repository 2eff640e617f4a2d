specVersion: v1
kind: BLUEPRINT
metadata:
  slug: n8
  version: 2.0
spec:
  components:
    web:
      component: ./components/web.yaml
      size: general.standard.small
