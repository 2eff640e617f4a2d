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
      noport:
        protocol: HTTP
        visibility: PRIVATE
      noprotocol:
        containerPort: 8080
        visibility: PUBLIC
      novisibility:
        containerPort: 8080
        protocol: HTTP
