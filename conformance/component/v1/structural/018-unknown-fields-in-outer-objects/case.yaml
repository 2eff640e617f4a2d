specVersion: v1
kind: COMPONENT
metadata:
  version: 1
  name: mailer
spec:
  workload:
    kind: WORKER
    source:
      type: IMAGE
      ref: example/mailer:1.0.0
    replicas: 2
  contract:
    events: {}
  x-team: mail
