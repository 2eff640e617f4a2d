specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: WORKER
  workload:
    volumes:
      n0: {mountPath: /data, minSizeGiB: 1}
      n1: {mountPath: /database, minSizeGiB: 1}
      n2: {mountPath: /var/a, minSizeGiB: 1}
      n3: {mountPath: /var/..b, minSizeGiB: 1}
      n4: {mountPath: /Data, minSizeGiB: 1}
