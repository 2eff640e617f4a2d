specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: EXTERNAL
  contract:
    inputs:
      n0: {schema: {type: string, enum: [a, b]}, default: b}
      n1: {schema: {type: string, enum: [a]}, default: a}
      n2: {schema: {type: integer, enum: [1.0]}, default: 1}
      n3: {schema: {type: array, items: {type: integer}, enum: [[1, 2]]}, default: [1, 2.0]}
      n4:
        schema:
          type: object
          properties: {a: {type: integer}, b: {type: integer}}
          additionalProperties: false
          enum: [{a: 1, b: 2}]
        default: {b: 2, a: 1}
