specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: WORKER
  workload:
    compute: {recommended: {vcpus: 1, memoryMiB: 128}}
