specVersion: v2
kind: WORKLOAD
spec:
  workload:
    kind: WORKER
    source:
      type: IMAGE
      ref: example/mailer:1.0.0
status: {}
