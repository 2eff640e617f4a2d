specVersion: v1
kind: BLUEPRINT
metadata:
  slug: notes
  version: 1
spec:
  components:
    beside:
      component: ./components/web.yaml
      size: general.standard.small
      componentVersion: 1
    climbing:
      component: ../notes/web.yaml
      size: general.standard.small
      componentVersion: 1
