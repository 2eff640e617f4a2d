specVersion: v1
kind: BLUEPRINT
spec:
  components:
    web:
      component: ./components/web.yaml
      size: general.standard.small
