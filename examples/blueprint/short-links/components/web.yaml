specVersion: v1
kind: COMPONENT
metadata:
  version: 2
spec:
  workload:
    kind: SERVICE
    source:
      type: IMAGE
      ref: registry.example.org/short-links:1.8.2
    endpoints:
      web: {containerPort: 3000, protocol: HTTP, visibility: PUBLIC}
    health:
      readiness: {path: /healthz}
    volumes:
      data: {sizeGib: 2, mountPath: /data}
  contract:
    inputs:
      ownerEmail:
        schema: {type: STRING, format: EMAIL}
        ui: {label: Owner}
        target: {envVarKey: OWNER_EMAIL}
      sessionKey:
        schema: {type: STRING, isSensitive: true}
        ui: {label: Session key}
        target: {envVarKey: SESSION_KEY}
      codeLength:
        schema: {type: NUMBER}
        ui: {label: Code length}
        target: {envVarKey: CODE_LENGTH}
      # The platform supplies it, so the form needs no field for it.
      baseUrl:
        schema: {type: STRING, format: URI}
        ui: {label: Base URL}
        platformDefault: {source: PUBLIC_URL}
        target: {envVarKey: BASE_URL}
