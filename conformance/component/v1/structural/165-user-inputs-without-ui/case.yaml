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
      implied:
        schema:
          type: STRING
      written:
        schema:
          type: STRING
        suppliedBy: USER
      generated:
        schema:
          type: STRING
          isSensitive: true
        generator: {}
      defaulted:
        schema:
          type: STRING
        platformDefault:
          source: PUBLIC_URL
