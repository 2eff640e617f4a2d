specVersion: v1
kind: COMPONENT
metadata:
  version: 1
spec:
  workload:
    kind: WORKER
    source:
      type: IMAGE
      ref: example/mailer:1.0.0
    envVars:
      - "MODE=fast"
      - key: 1
        value: fast
      - key: A
        value:
          type: 1
      - key: B
        value:
          type: LITERAL
          value: 8080
          isSensitive: "true"
      - key: C
        value:
          type: CONFIG_REF
          configKey: 1
