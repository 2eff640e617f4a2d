specVersion: v1
kind: COMPONENT
metadata:
  version: 1.0
spec:
  workload:
    kind: SERVICE
    source:
      type: IMAGE
      ref: example/mailer:1.0.0
    endpoints:
      web:
        containerPort: 8080.0
        protocol: HTTP
        visibility: PRIVATE
    volumes:
      data:
        sizeGib: 1e3
        mountPath: /data
