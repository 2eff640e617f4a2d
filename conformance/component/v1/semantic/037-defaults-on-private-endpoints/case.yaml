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
      web:
        containerPort: 8080
        protocol: HTTP
        visibility: PRIVATE
      db:
        containerPort: 5432
        protocol: TCP
        visibility: PRIVATE
  contract:
    inputs:
      url:
        schema:
          type: STRING
        ui:
          label: Value
        platformDefault:
          source: PUBLIC_URL
          endpoint: web
      port:
        schema:
          type: STRING
        ui:
          label: Value
        platformDefault:
          source: PUBLIC_PORT
          endpoint: db
