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
      text:
        schema:
          type: STRING
        suppliedBy: CONNECTION
      json:
        schema:
          type: JSON
        suppliedBy: CONNECTION
