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
      - key: PREFIX
        value:
          type: LITERAL
          value: ""
      - key: TOKEN
        value:
          type: LITERAL
          value: not-a-real-token
          isSensitive: true
