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
    health:
      startup: null
      readiness: null
      liveness: null
  contract:
    inputs:
      url:
        schema:
          type: STRING
        ui:
          label: Value
        platformDefault: null
