specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: WORKER
  workload:
    volumes: {data: {mountPath: 1, minSizeGiB: 1.5, readOnly: "no", shared: 0}}
