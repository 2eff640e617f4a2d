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
  contract:
    outputs:
      host:
        schema:
          type: STRING
        valueFrom: DECLARED
        value: null
      port:
        schema:
          type: NUMBER
        valueFrom: DECLARED
        value: 5432
