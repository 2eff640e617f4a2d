specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: WORKER
  workload:
    volumes:
      data: {mountPath: /data/db, minSizeGiB: 1}
    files:
      one:
        path: /Data
        content: {value: a}
