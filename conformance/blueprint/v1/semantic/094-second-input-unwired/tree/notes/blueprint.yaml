specVersion: v1
kind: BLUEPRINT
metadata:
  slug: notes
  version: 1
spec:
  components:
    api:
      component: ./web.yaml
      size: general.standard.small
      connections:
        a:
          fromRole: api
          fromOutput: a
        constructor:
          fromRole: api
          fromOutput: a
    web:
      component: ./web.yaml
      size: general.standard.small
      connections:
        a:
          fromRole: api
          fromOutput: a
