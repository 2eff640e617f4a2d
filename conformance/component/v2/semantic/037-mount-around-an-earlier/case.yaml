specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: WORKER
  workload:
    volumes: {zz: {mountPath: /a/b/c, minSizeGiB: 1}, aa: {mountPath: /a, minSizeGiB: 1}}
