specVersion: v1
kind: BLUEPRINT
metadata:
  slug: notes
  version: 1
spec:
  components:
    web:
      component: ./components/web.yaml
      size: general.standard.small
      advanced:
        cpuArchitecture:
          - x86_64
          - arm64
        cpuDedication: dedicated
        acceleratorRuntime:
          - cuda
        acceleratorInterconnect: nvlink
        acceleratorSkuClass: datacenter
        acceleratorMinVramGb: 80
        storageClass: local-nvme
        storageMinIops: 20000
        networkClass: 100g
