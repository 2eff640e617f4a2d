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
        cpuArchitecture: []
        acceleratorRuntime: []
        cpuDedication: null
        acceleratorInterconnect: null
        acceleratorSkuClass: null
        storageClass: null
        networkClass: null
        acceleratorMinVramGb: null
        storageMinIops: null
    db:
      component: ./components/web.yaml
      size: general.standard.small
      advanced: null
