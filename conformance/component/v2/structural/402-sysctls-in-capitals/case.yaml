specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: WORKER
  workload:
    security:
      sysctls:
        KERNEL.SHM_RMID_FORCED: '1'
