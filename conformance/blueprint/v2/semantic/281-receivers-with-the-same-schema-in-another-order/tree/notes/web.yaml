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
          items:
            type: object
            properties:
              a:
                type: number
                enum:
                  - 1
                  - 2
              b:
                type: string
            required:
              - a
              - b
            additionalProperties: false
          minItems: 2
          maxItems: 1
        target:
          envVar: URL
      two:
        description: An input.
        schema:
          type: array
          items:
            type: object
            properties:
              b:
                type: string
              a:
                type: number
                enum:
                  - 2.0
                  - 1
            required:
              - b
              - a
            additionalProperties: false
          minItems: 2
          maxItems: 1
        target:
          envVar: TWO
