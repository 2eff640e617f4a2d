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
      relative:
        sizeGib: 1
        mountPath: var/data
      empty:
        sizeGib: 1
        mountPath: ""
      secondLine:
        sizeGib: 1
        mountPath: "data\n/data"
