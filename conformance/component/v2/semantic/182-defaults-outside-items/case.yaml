specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: EXTERNAL
  contract:
    inputs:
      n0: {schema: {type: array, items: {type: string}, minItems: 1}, default: []}
      n1: {schema: {type: array, items: {type: string}, maxItems: 1}, default: [a, b]}
      n2:
        schema: {type: array, items: {type: integer}, uniqueItems: true}
        default: [1, 2, 1.0]
      n3:
        schema:
          type: array
          items:
            type: object
            properties: {a: {type: integer}, b: {type: integer}}
            additionalProperties: false
          uniqueItems: true
        default: [{a: 1, b: 2}, {b: 2, a: 1}]
      n4: {schema: {type: array, items: {type: string}}, default: [a, 1]}
      n5: {schema: {type: array, items: {type: string, enum: [a]}}, default: [a, b]}
      n6: {schema: {type: array, items: {type: number, maximum: 1}}, default: [1, 2]}
      n7: {schema: {type: array, items: {type: string, pattern: a}}, default: [a, b]}
      n8:
        schema: {type: array, items: {type: array, items: {type: integer}, uniqueItems: true}}
        default: [[1], [2, 2]]
      n9:
        schema: {type: array, items: {type: array, items: {type: string}}}
        default: [[a], [1]]
