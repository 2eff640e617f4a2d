specVersion: v1
kind: COMPONENT
metadata:
  version: 7
spec:
  workload:
    kind: SERVICE
    source:
      type: IMAGE
      ref: registry.example.org/mail-catcher:0.7.0
    endpoints:
      smtp: {containerPort: 2525, protocol: TCP, visibility: PRIVATE}
  contract:
    outputs:
      url:
        schema: {type: STRING, semanticType: SMTP}
        valueFrom: DERIVED
