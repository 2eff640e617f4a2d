specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: WORKER
  workload:
    security:
      shmSizeMiB: 1.5
      readOnlyRootFilesystem: 1
      capabilities: []
      seccompProfile: null
      sysctls: []
