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
      title: STRING
      url:
        schema: STRING
        ui:
          label: Value
        suppliedBy: null
        isRequired: null
        description: 1
        target: URL
        platformDefault: PUBLIC_URL
      token:
        suppliedBy: CONNECTION
        schema:
          type: STRING
        generator: true
