specVersion: v1
kind: BLUEPRINT
metadata:
  slug: notes
  version: 1
spec:
  components:
    web:
      size: general.standard.small
      component: ../Notes/web.yaml
