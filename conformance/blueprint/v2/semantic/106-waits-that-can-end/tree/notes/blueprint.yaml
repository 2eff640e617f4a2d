specVersion: v2
kind: BLUEPRINT
metadata:
  slug: notes
  revision: 1
spec:
  nodes:
    db:
      componentRef: ./db.yaml
      compute:
        profile: general.standard.small
    api:
      componentRef: ./api.yaml
      compute:
        profile: general.standard.small
      startAfter:
        - node: db
          condition: READY
    seed:
      componentRef: ./seed.yaml
      compute:
        profile: general.standard.small
      startAfter:
        - node: db
          condition: READY
        - node: api
          condition: READY
    web:
      componentRef: ./db.yaml
      compute:
        profile: general.standard.small
      startAfter:
        - node: db
          condition: READY
        - node: seed
          condition: SUCCEEDED
