specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: WORKER
  workload:
    volumes:
      n0: {mountPath: /a/x, minSizeGiB: 1}
      n1: {mountPath: /b/x, minSizeGiB: 1}
      n2: {mountPath: /x, minSizeGiB: 1}
