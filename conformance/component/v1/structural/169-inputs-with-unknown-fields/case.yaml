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
      token:
        required: true
        schema:
          type: STRING
          isSensitive: true
          minLength: 8
        ui:
          label: Token
          order: 1
        target:
          envVarKey: TOKEN
          file: /token
        generator:
          length: 8
        platformDefault:
          source: PUBLIC_URL
          path: /
