specVersion: v1
kind: LISTING
metadata:
  version: 0
spec:
  workload:
    kind: WORKER
    source:
      type: IMAGE
      ref: example/mailer:1.0.0
