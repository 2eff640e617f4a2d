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
    inputs:
      other:
        schema:
          type: STRING
          semanticType: POSTGRES
        suppliedBy: CONNECTION
      empty:
        schema:
          type: STRING
          semanticType: POSTGRES
        suppliedBy: CONNECTION
      absent:
        schema:
          type: STRING
          semanticType: POSTGRES
        suppliedBy: CONNECTION
