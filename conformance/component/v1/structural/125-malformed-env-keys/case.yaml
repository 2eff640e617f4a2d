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
      - key: mode
        value:
          type: LITERAL
          value: fast
      - key: "2FA"
        value:
          type: LITERAL
          value: fast
      - key: LOG-LEVEL
        value:
          type: LITERAL
          value: fast
      - key: ""
        value:
          type: LITERAL
          value: fast
      - key: "MODE\n"
        value:
          type: LITERAL
          value: fast
