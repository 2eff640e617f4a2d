specVersion: v1
kind: COMPONENT
metadata:
  version: 1
spec:
  workload:
    kind: SERVICE
    source:
      type: IMAGE
      ref: example/mailer:1.0.0
    endpoints:
      db:
        containerPort: 5432
        protocol: TCP
        visibility: PUBLIC
  contract:
    inputs:
      all:
        schema:
          type: STRING
        ui:
          label: Value
        platformDefault:
          source: public_port
