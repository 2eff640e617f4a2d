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
    web:
      componentRef: 7c9e6679-7425-40de-944b-e07fc1f90ae7
      revision: 1
      volumes:
        data:
          sizeGiB: 1
