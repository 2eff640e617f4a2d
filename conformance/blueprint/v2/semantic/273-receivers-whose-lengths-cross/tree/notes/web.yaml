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
          type: string
          minLength: 1
          maxLength: 2
        target:
          envVar: URL
      two:
        description: An input.
        schema:
          type: string
          minLength: 3
          maxLength: 9
        target:
          envVar: TWO
