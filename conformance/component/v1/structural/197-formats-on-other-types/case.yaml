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
      number:
        schema:
          type: NUMBER
          format: URI
        valueFrom: DERIVED
      boolean:
        schema:
          type: BOOLEAN
          format: URI
        valueFrom: DERIVED
      json:
        schema:
          type: JSON
          format: URI
        valueFrom: DERIVED
