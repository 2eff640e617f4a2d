specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: WORKER
  workload:
    security: {sysctls: {vm.max_map_count: "1"}}
