specVersion: v1
kind: BLUEPRINT
metadata:
  slug: notes
  version: 1
  rowVersion: 4
spec:
  components:
    web:
      component: ./components/web.yaml
      size: general.standard.small
      replicas: 2
  region: eu
id: b1
