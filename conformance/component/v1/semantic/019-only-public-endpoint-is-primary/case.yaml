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
      admin:
        containerPort: 5432
        protocol: TCP
        visibility: PRIVATE
      web:
        containerPort: 8080
        protocol: HTTP
        visibility: PUBLIC
      zone:
        containerPort: 5353
        protocol: UDP
        visibility: PRIVATE
    health:
      readiness:
        path: /healthz
        endpoint: null
  contract:
    inputs:
      url:
        schema:
          type: STRING
        ui:
          label: Value
        platformDefault:
          source: PUBLIC_URL
