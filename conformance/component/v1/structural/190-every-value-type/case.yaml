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
      string:
        schema:
          type: STRING
          pattern: "^[ab]$"
          enum:
            - a
            - b
            - a
        valueFrom: DERIVED
      number:
        schema:
          type: NUMBER
          pattern: "^[0-9]+$"
          enum:
            - "1"
          default: "1"
        valueFrom: DERIVED
      boolean:
        schema:
          type: BOOLEAN
          pattern: "^true$"
          enum:
            - "true"
          format: null
        valueFrom: DERIVED
      json:
        schema:
          type: JSON
          default: "{}"
        valueFrom: DERIVED
