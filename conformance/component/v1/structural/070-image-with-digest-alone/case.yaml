specVersion: v1
kind: COMPONENT
metadata:
  version: 1
spec:
  workload:
    kind: WORKER
    source:
      type: IMAGE
      ref: example/mailer@sha256:0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef
