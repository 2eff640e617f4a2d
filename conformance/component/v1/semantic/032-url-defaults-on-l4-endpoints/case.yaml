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
      dns:
        containerPort: 5353
        protocol: UDP
        visibility: PUBLIC
  contract:
    inputs:
      url:
        schema:
          type: STRING
        ui:
          label: Value
        platformDefault:
          source: PUBLIC_URL
          endpoint: db
      hostname:
        schema:
          type: STRING
        ui:
          label: Value
        platformDefault:
          source: PUBLIC_HOSTNAME
          endpoint: dns
