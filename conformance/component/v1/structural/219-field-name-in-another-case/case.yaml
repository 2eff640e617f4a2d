specVersion: v1
kind: COMPONENT
metadata:
  Version: 1
spec:
  workload:
    kind: WORKER
    source:
      type: IMAGE
      ref: example/mailer:1.0.0
