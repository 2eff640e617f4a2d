specVersion: v1
kind: COMPONENT
metadata:
  version: 0o17
spec:
  workload:
    kind: WORKER
    source:
      type: IMAGE
      ref: example/mailer:1.0.0
