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
      quoted:
        containerPort: "8080"
        protocol: HTTP
        visibility: PRIVATE
      boolean:
        containerPort: true
        protocol: HTTP
        visibility: PRIVATE
      fraction:
        containerPort: 8080.5
        protocol: HTTP
        visibility: PRIVATE
      grouped:
        containerPort: 8_080
        protocol: HTTP
        visibility: PRIVATE
      empty:
        containerPort: null
        protocol: HTTP
        visibility: PRIVATE
