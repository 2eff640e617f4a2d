specVersion: v1
kind: COMPONENT
metadata:
  version: 1
spec:
  workload:
    kind: SERVICE
    source:
      type: IMAGE
      ref: example/mailer:latest
    endpoints:
      web:
        containerPort: 8080
        protocol: HTTP
        visibility: PRIVATE
    envVars:
      - key: MODE
        value:
          type: LITERAL
          value: fast
      - key: MODE
        value:
          type: LITERAL
          value: fast
    health:
      liveness:
        path: /healthz
        endpoint: api
  contract:
    inputs:
      url:
        schema:
          type: STRING
        ui:
          label: Value
        platformDefault:
          source: PUBLIC_URL
        target:
          envVarKey: MODE
