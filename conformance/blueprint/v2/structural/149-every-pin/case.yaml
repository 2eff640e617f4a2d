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
        profile: general.standard.small
        placement:
          cpuArchitectures:
            - x86_64
            - arm64
          cpuDedication: dedicated
          acceleratorRuntimes: []
          acceleratorInterconnect: nvlink
          acceleratorSKUClass: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa
          minAcceleratorMemoryGiB: 1
          networkClass: 10g-e
