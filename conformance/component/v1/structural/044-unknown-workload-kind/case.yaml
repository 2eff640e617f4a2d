specVersion: v1
kind: COMPONENT
metadata:
  version: 1
spec:
  workload:
    kind: DAEMON
    source:
      type: IMAGE
      ref: example/mailer:1.0.0
    command: ""
    endpoints:
      web:
        containerPort: 8080
        protocol: HTTP
        visibility: PUBLIC
