specVersion: v1
kind: COMPONENT
metadata:
  version: 1
spec:
  workload:
    kind: SERVICE
    source:
      type: IMAGE
      ref: registry.example.org/dashboards/viewer:5.1.0
    endpoints:
      web: {containerPort: 8080, protocol: HTTP, visibility: PUBLIC}
    health:
      readiness: {path: /status}
  contract:
    inputs:
      databaseUrl:
        schema: {type: STRING, semanticType: POSTGRES, isSensitive: true}
        suppliedBy: CONNECTION
        target: {envVarKey: DATABASE_URL}
