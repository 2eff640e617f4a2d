specVersion: v1
kind: COMPONENT
metadata:
  version: 3
spec:
  workload:
    kind: SERVICE
    source:
      type: IMAGE
      ref: registry.example.org/transcriber/api:2.3.0
    endpoints:
      web: {containerPort: 8000, protocol: HTTP, visibility: PUBLIC}
    health:
      readiness: {path: /ready}
  contract:
    inputs:
      queueUrl:
        schema: {type: STRING, format: CONNECTION_STRING, semanticType: REDIS}
        suppliedBy: CONNECTION
        target: {envVarKey: QUEUE_URL}
      language:
        schema: {type: STRING, enum: [auto, de, en, es], default: auto}
        ui: {label: Spoken language}
        target: {envVarKey: LANGUAGE}
    outputs:
      url:
        schema: {type: STRING, format: ENDPOINT_URL, semanticType: HTTP_SERVICE}
        valueFrom: DERIVED
