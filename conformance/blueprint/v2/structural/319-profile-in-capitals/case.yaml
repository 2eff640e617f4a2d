specVersion: v2
kind: BLUEPRINT
metadata:
  slug: notes
  revision: 1
spec:
  nodes:
    web:
      componentRef: ./web.yaml
      compute:
        profile: GPU.standard.xlarge
