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
          properties: {a: {type: integer}, b: {type: integer}}
          additionalProperties: false
          required: [a]
        default: {a: 1}
      n1:
        schema:
          type: object
          properties: {a: {type: integer}, b: {type: integer}}
          additionalProperties: false
        default: {}
      n2:
        schema:
          type: array
          items:
            type: object
            properties: {a: {type: integer}, b: {type: integer}}
            additionalProperties: false
            required: [a]
        default: [{a: 1}, {a: 1, b: 2}]
