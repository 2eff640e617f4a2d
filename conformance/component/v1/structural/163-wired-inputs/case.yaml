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
      plain:
        suppliedBy: CONNECTION
        schema:
          type: STRING
      nulls:
        suppliedBy: CONNECTION
        schema:
          type: STRING
          format: null
          pattern: null
          default: null
          semanticType: null
        description: null
        ui: null
        target: null
        generator: null
        platformDefault: null
