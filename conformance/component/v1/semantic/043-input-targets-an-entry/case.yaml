specVersion: v1
kind: COMPONENT
metadata:
  version: 1
spec:
  contract:
    inputs:
      mode:
        suppliedBy: CONNECTION
        schema:
          type: STRING
        target:
          envVarKey: MODE
  workload:
    kind: WORKER
    source:
      type: IMAGE
      ref: example/mailer:1.0.0
    envVars:
      - key: MODE
        value:
          type: LITERAL
          value: fast
