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
    outputs:
      url:
        schema:
          type: null
          format: 1
          pattern: 1
          enum: null
          isSensitive: null
          semanticType: 1
        valueFrom: DERIVED
