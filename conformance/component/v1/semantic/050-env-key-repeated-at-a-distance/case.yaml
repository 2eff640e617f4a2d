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
      - key: B
        value:
          type: LITERAL
          value: fast
      - key: C
        value:
          type: LITERAL
          value: fast
      - key: B
        value:
          type: LITERAL
          value: fast
