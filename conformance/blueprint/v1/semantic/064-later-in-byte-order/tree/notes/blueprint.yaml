specVersion: v1
kind: BLUEPRINT
metadata:
  slug: notes
  version: 1
spec:
  components:
    web2:
      component: ./components/web2.yaml
      size: general.standard.small
    web10:
      component: ./components/web10.yaml
      size: general.standard.small
  parameters: {}
