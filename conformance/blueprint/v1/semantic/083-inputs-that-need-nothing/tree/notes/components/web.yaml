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
      optional:
        schema:
          type: STRING
        ui:
          label: Value
        isRequired: false
      made:
        schema:
          type: STRING
          isSensitive: true
        ui:
          label: Value
        generator: {}
      address:
        schema:
          type: STRING
        ui:
          label: Value
        platformDefault:
          source: PUBLIC_URL
      preset:
        schema:
          type: STRING
          default: ''
        ui:
          label: Value
