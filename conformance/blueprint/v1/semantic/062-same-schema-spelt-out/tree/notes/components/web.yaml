specVersion: v1
kind: COMPONENT
metadata:
  version: 1
spec:
  workload:
    kind: WORKER
    source:
      type: IMAGE
      ref: example/app:1.0
  contract:
    inputs:
      title:
        schema:
          semanticType: null
          isSensitive: false
          default: null
          enum: []
          pattern: null
          format: null
          type: STRING
        ui:
          label: Title
        isRequired: false
        suppliedBy: USER
