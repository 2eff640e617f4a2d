specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: WORKER
  workload:
    volumes: {n0: {mountPath: /data, minSizeGiB: 1}}
    files:
      n0: {path: /data/a, content: {value: ""}}
      n1: {path: /data/ab, content: {value: ""}}
