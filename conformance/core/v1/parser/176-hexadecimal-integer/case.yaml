specVersion: v1
kind: COMPONENT
metadata:
  version: 0x1F
spec:
  workload:
    kind: WORKER
    source:
      type: IMAGE
      ref: example/mailer:1.0.0
