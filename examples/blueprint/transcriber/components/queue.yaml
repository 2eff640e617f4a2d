specVersion: v1
kind: COMPONENT
metadata:
  version: 1
spec:
  workload:
    kind: SERVICE
    source:
      type: IMAGE
      ref: valkey/valkey:8.0.1
    endpoints:
      main: {containerPort: 6379, protocol: TCP, visibility: PRIVATE}
  contract:
    outputs:
      url:
        schema: {type: STRING, format: CONNECTION_STRING, semanticType: REDIS}
        valueFrom: DERIVED
