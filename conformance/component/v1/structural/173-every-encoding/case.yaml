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
      hex:
        schema:
          type: STRING
          isSensitive: true
        ui:
          label: Value
        generator:
          encoding: HEX
          byteLength: 0
        suppliedBy: USER
      base64:
        schema:
          type: STRING
          isSensitive: true
        ui:
          label: Value
        generator:
          encoding: BASE64
          byteLength: -1
      base64url:
        schema:
          type: STRING
          isSensitive: true
        ui:
          label: Value
        generator:
          encoding: BASE64URL
          charset: null
      alphanumeric:
        schema:
          type: STRING
          isSensitive: true
        ui:
          label: Value
        generator:
          encoding: ALPHANUMERIC
          charset: abc123
