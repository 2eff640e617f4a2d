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
      tcp:
        containerPort: 8084
        protocol: TCP
        visibility: PUBLIC
      udp:
        containerPort: 8085
        protocol: UDP
        visibility: PUBLIC
    health:
      readiness:
        path: /healthz
        endpoint: http
