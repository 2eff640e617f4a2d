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
          minimum: 0
          maximum: 1
        target:
          envVar: URL
      two:
        description: An input.
        schema:
          type: integer
          minimum: 2
          maximum: 3
        target:
          envVar: TWO
