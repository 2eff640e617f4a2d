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
      nan:
        sizeGib: .nan
        mountPath: /data
      positive:
        sizeGib: .inf
        mountPath: /data
      negative:
        sizeGib: -.inf
        mountPath: /data
