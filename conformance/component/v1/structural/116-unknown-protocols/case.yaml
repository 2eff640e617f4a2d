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
      secure:
        containerPort: 8080
        protocol: WSS
        visibility: PUBLIC
      lower:
        containerPort: 8080
        protocol: http
        visibility: PUBLIC
