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
          type: array
          minItems: 1
          items:
            type: string
        target:
          envVar: URL
      two:
        description: An input.
        schema:
          type: array
          minItems: 1
          items:
            type: integer
        target:
          envVar: TWO
