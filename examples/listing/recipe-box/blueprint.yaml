specVersion: v1
kind: BLUEPRINT
metadata:
  slug: recipe-box
  version: 5
spec:
  components:
    web:
      component: 3f2b8c1e-9d4a-4e6b-8a57-c0d1e2f3a4b5
      componentVersion: 12
      size: general.standard.small
