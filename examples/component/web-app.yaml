# A public web service. Its database is wired in by a blueprint, its signing key is generated,
# and it learns its own address from the platform.
specVersion: v1
kind: COMPONENT
metadata:
  version: 7
spec:
  workload:
    kind: SERVICE
    source:
      type: IMAGE
      ref: registry.example.org/wiki/server:3.12.1
    endpoints:
      web:
        containerPort: 8080
        protocol: HTTP
        visibility: PUBLIC
      admin:
        containerPort: 9090
        protocol: HTTP
        visibility: PRIVATE
    envVars:
      - key: LOG_FORMAT
        value:
          type: LITERAL
          value: json
      - key: SMTP_PASSWORD
        value:
          type: CONFIG_REF
          configKey: MAIL_RELAY_PASSWORD
    health:
      # With no endpoint named, this polls `web`, the only public one.
      readiness:
        path: /ready
      liveness:
        path: /alive
        endpoint: admin
        periodSeconds: 30
    volumes:
      uploads:
        sizeGib: 20
        mountPath: /var/lib/wiki/uploads
        accessMode: READ_WRITE_MANY
  contract:
    inputs:
      databaseUrl:
        suppliedBy: CONNECTION
        schema:
          type: STRING
          format: CONNECTION_STRING
          semanticType: POSTGRES
          isSensitive: true
        target:
          envVarKey: DATABASE_URL
      baseUrl:
        schema:
          type: STRING
          format: URI
        ui:
          label: Address of the wiki
        platformDefault:
          source: PUBLIC_URL
        target:
          envVarKey: BASE_URL
      signingKey:
        description: Signs session cookies. Changing it logs everybody out.
        schema:
          type: STRING
          isSensitive: true
        ui:
          label: Signing key
        generator:
          byteLength: 48
          encoding: BASE64URL
        target:
          envVarKey: SIGNING_KEY
      openSignUp:
        isRequired: false
        schema:
          type: BOOLEAN
          default: "false"
        ui:
          label: Let anybody create an account
        target:
          envVarKey: OPEN_SIGN_UP
    outputs:
      url:
        schema:
          type: STRING
          format: ENDPOINT_URL
          semanticType: HTTP_SERVICE
        valueFrom: DERIVED
