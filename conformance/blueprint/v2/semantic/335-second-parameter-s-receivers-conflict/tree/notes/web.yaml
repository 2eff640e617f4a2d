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
      one:
        description: An input.
        schema:
          type: string
        target:
          envVar: ONE
      two:
        description: An input.
        schema:
          type: string
          maxLength: 1
        target:
          envVar: TWO
      three:
        description: An input.
        schema:
          type: string
        target:
          envVar: THREE
      four:
        description: An input.
        schema:
          type: integer
        target:
          envVar: FOUR
