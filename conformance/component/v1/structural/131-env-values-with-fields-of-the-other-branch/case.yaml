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
      - key: A
        value:
          type: LITERAL
          value: fast
          configKey: X
      - key: B
        value:
          type: CONFIG_REF
          configKey: X
          value: x
      - key: C
        value:
          type: CONFIG_REF
          configKey: X
          isSensitive: true
