specVersion: v2
kind: BLUEPRINT
metadata:
  slug: notes
  revision: 1
spec:
  nodes:
    web:
      componentRef: ./web.yaml
      volumes:
        data:
          sizeGiB: 1
          storageClass: LOCAL-nvme
