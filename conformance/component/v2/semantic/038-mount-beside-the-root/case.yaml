specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: WORKER
  workload:
    volumes: {n0: {mountPath: /, minSizeGiB: 1}, n1: {mountPath: /a, minSizeGiB: 1}}
