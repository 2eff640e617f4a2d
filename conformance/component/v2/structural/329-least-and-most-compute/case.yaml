specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: WORKER
  workload:
    compute:
      minimum: {vcpus: 0.001, memoryMiB: 64}
      recommended: {vcpus: 256, memoryMiB: 4194304}
