specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: EXTERNAL
  contract:
    inputs:
      n0:
        schema:
          type: object
          properties: {a: {type: string}}
          additionalProperties: false
          required: [a, constructor]
      n1:
        schema:
          type: array
          items:
            type: object
            properties: {a: {type: string}}
            additionalProperties: false
            required: [a, constructor]
      n2:
        schema:
          type: object
          properties:
            a: {type: string}
            b:
              type: object
              properties: {a: {type: string}}
              additionalProperties: false
              required: [a, constructor]
          additionalProperties: false
    outputs:
      a:
        schema:
          type: object
          properties: {a: {type: string}}
          additionalProperties: false
          required: [a, constructor]
        from: {input: n0}
