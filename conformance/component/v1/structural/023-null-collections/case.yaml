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
    endpoints: null
    envVars: null
    volumes: null
  contract:
    inputs: null
    outputs: null
