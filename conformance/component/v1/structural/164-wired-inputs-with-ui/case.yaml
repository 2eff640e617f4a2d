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
  contract:
    inputs:
      labelled:
        suppliedBy: CONNECTION
        schema:
          type: STRING
        ui:
          label: Value
      empty:
        suppliedBy: CONNECTION
        schema:
          type: STRING
        ui: {}
