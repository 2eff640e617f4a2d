specVersion: v1
kind: COMPONENT
metadata:
  version: 1
spec:
  workload:
    kind: JOB
    source:
      type: IMAGE
      ref: example/mailer:1.0.0
    command: backup
    endpoints:
      web:
        containerPort: 8080
        protocol: HTTP
        visibility: PRIVATE
