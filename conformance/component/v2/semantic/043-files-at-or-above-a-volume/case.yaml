specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: WORKER
  workload:
    files: {n0: {path: /a, content: {value: ""}}, n1: {path: /b, content: {value: ""}}}
    volumes: {n0: {mountPath: /a, minSizeGiB: 1}, n1: {mountPath: /b/c, minSizeGiB: 1}}
