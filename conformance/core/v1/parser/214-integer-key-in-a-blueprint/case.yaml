specVersion: v1
kind: BLUEPRINT
metadata:
  slug: notes
  version: 1
spec:
  components:
    1:
      component: ./components/web.yaml
      size: general.standard.small
