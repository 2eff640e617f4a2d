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
          value: x
          configKey: X
      - key: B
        value:
          type: LITERAL
      - key: C
        value:
          type: CONFIG_REF
