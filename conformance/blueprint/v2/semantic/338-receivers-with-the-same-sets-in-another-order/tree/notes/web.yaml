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
            b:
              type: string
          required:
            - a
            - b
          additionalProperties: false
          enum:
            - a: a
            - a: b
        target:
          envVar: URL
      two:
        description: An input.
        schema:
          type: object
          properties:
            a:
              type: string
            b:
              type: string
          required:
            - b
            - a
          additionalProperties: false
          enum:
            - a: b
            - a: a
        target:
          envVar: TWO
