specVersion: v1
kind: COMPONENT
metadata:
  version: 1
spec:
  workload:
    kind: WORKER
    source:
      type: IMAGE
      ref: example/app:1.0
  contract:
    outputs:
      other:
        schema:
          type: STRING
          semanticType: MYSQL
        valueFrom: DERIVED
      empty:
        schema:
          type: STRING
          semanticType: null
        valueFrom: DERIVED
      absent:
        schema:
          type: STRING
        valueFrom: DERIVED
