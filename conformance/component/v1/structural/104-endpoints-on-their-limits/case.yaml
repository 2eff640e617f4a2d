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
      a:
        containerPort: 1
        protocol: HTTP
        visibility: PRIVATE
      a0123456789bcdefghij:
        containerPort: 65535
        protocol: HTTP
        visibility: PRIVATE
    health:
      liveness:
        path: /healthz
        endpoint: a0123456789bcdefghij
