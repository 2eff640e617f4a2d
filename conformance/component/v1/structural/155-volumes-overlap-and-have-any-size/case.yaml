specVersion: v1
kind: COMPONENT
metadata:
  version: 1
spec:
  workload:
    kind: WORKER
    source:
      type: IMAGE
      ref: example/mailer:1.0.0
    volumes:
      first:
        sizeGib: 0
        mountPath: /data
      second:
        sizeGib: -1
        mountPath: /data
      inner:
        sizeGib: 1000000000000
        mountPath: /data/cache
