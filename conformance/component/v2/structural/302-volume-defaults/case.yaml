specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: WORKER
  workload:
    volumes: {data: {mountPath: /data, minSizeGiB: 1}}
