specVersion: v1
kind: COMPONENT
metadata:
  version: 100000000000000000000
spec:
  workload:
    kind: WORKER
    source:
      type: IMAGE
      ref: example/mailer:1.0.0
