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
        cpuArchitecture: arm64
        acceleratorRuntime: null
        cpuDedication: true
        acceleratorInterconnect:
          - nvlink
        acceleratorSkuClass: 100
        storageClass: false
        networkClass: 10
        acceleratorMinVramGb: '80'
        storageMinIops: 2.5
