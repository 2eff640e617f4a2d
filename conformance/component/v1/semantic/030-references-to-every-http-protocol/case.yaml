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
      https:
        containerPort: 8080
        protocol: HTTPS
        visibility: PUBLIC
      ws:
        containerPort: 8081
        protocol: WS
        visibility: PUBLIC
      grpc:
        containerPort: 8082
        protocol: GRPC
        visibility: PUBLIC
    health:
      startup:
        path: /healthz
        endpoint: https
      readiness:
        path: /healthz
        endpoint: ws
      liveness:
        path: /healthz
        endpoint: grpc
  contract:
    inputs:
      https:
        schema:
          type: STRING
        ui:
          label: Value
        platformDefault:
          source: PUBLIC_URL
          endpoint: https
      ws:
        schema:
          type: STRING
        ui:
          label: Value
        platformDefault:
          source: PUBLIC_HOSTNAME
          endpoint: ws
      grpc:
        schema:
          type: STRING
        ui:
          label: Value
        platformDefault:
          source: PUBLIC_URL
          endpoint: grpc
