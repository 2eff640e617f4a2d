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
      declared:
        schema:
          type: STRING
        valueFrom: DECLARED
        value: "0"
        description: The database number
      derived:
        schema:
          type: STRING
        valueFrom: DERIVED
      nulls:
        schema:
          type: STRING
        valueFrom: DERIVED
        value: null
        description: null
