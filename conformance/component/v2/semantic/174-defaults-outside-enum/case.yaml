specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: EXTERNAL
  contract:
    inputs:
      n0: {schema: {type: string, enum: [a]}, default: A}
      n1: {schema: {type: integer, enum: [true]}, default: 1}
      n2: {schema: {type: boolean, enum: [0]}, default: false}
      n3: {schema: {type: array, items: {type: integer}, enum: [[1, 2]]}, default: [2, 1]}
      n4: {schema: {type: array, items: {type: integer}, enum: [[true]]}, default: [1]}
      n5:
        schema:
          type: object
          properties: {a: {type: integer}, b: {type: integer}}
          additionalProperties: false
          enum: [{a: 1}]
        default: {a: 2}
      n6:
        schema:
          type: object
          properties: {a: {type: integer}, b: {type: integer}}
          additionalProperties: false
          enum: [{a: 1}]
        default: {b: 1}
      n7: {schema: {type: array, items: {type: integer}, enum: [{}]}, default: []}
