specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: WORKER
  workload:
    volumes:
      n0: {mountPath: /a/, minSizeGiB: 1}
      n1: {mountPath: //b, minSizeGiB: 1}
      n2: {mountPath: /c/./d, minSizeGiB: 1}
      n3: {mountPath: /e/../f, minSizeGiB: 1}
