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
      http:
        containerPort: 8080
        protocol: HTTP
        visibility: PUBLIC
      https:
        containerPort: 8081
        protocol: HTTPS
        visibility: PUBLIC
      ws:
        containerPort: 8082
        protocol: WS
        visibility: PUBLIC
      grpc:
        containerPort: 8083
        protocol: GRPC
        visibility: PUBLIC
    health:
      readiness:
        path: /healthz
        endpoint: http
  contract:
    inputs:
      http:
        schema:
          type: STRING
        ui:
          label: Value
        platformDefault:
          source: PUBLIC_ADDRESS
          endpoint: http
      https:
        schema:
          type: STRING
        ui:
          label: Value
        platformDefault:
          source: PUBLIC_PORT
          endpoint: https
      ws:
        schema:
          type: STRING
        ui:
          label: Value
        platformDefault:
          source: PUBLIC_ADDRESS
          endpoint: ws
      grpc:
        schema:
          type: STRING
        ui:
          label: Value
        platformDefault:
          source: PUBLIC_PORT
          endpoint: grpc
