specVersion: v1
kind: BLUEPRINT
metadata:
  slug: notes
spec:
  components:
    web:
      component: ./components/web.yaml
      size: general.standard.small
