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
          type: object
          properties:
            a:
              type: string
          required:
            - a
          additionalProperties: false
        target:
          envVar: URL
      two:
        description: An input.
        schema:
          type: object
          properties:
            a:
              type: integer
          required:
            - a
          additionalProperties: false
        target:
          envVar: TWO
