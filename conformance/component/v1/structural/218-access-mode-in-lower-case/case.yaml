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
      data:
        sizeGib: 1
        mountPath: /data
        accessMode: read_write_once
