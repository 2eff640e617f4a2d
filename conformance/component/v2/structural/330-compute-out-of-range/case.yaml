specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: WORKER
  workload:
    compute:
      minimum: {vcpus: 0, memoryMiB: 63}
      recommended: {vcpus: 256.5, memoryMiB: 4194305}
