%YAML 1.1
---
specVersion: v1
kind: COMPONENT
metadata:
  version: 010
spec:
  workload:
    kind: WORKER
    source:
      type: IMAGE
      ref: example/mailer:1.0.0
    command: no
