specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: WORKER
  workload:
    source:
      image: example/app:1.0
  contract:
    inputs:
      url:
        description: An input.
        schema:
          type: integer
          maximum: -2
        target:
          envVar: URL
      two:
        description: An input.
        schema:
          type: integer
          maximum: -1
        target:
          envVar: TWO
