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
      volumes:
        data:
          sizeGiB: 10
    web:
      componentRef: ./db.yaml
      compute:
        profile: general.standard.small
