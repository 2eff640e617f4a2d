specVersion: v2
kind: BLUEPRINT
metadata:
  slug: notes
  revision: 1
spec:
  parameters:
    adminKey: {generator: {}, ui: {label: Key}}
    hashed: {hash: {parameter: adminkey, algorithm: BCRYPT}}
  nodes:
    web:
      componentRef: ./web.yaml
      compute:
        profile: general.standard.small
      bindings:
        url: {parameter: hashed}
