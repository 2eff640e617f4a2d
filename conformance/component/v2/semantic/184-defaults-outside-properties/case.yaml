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
        default: {b: 1}
      n1:
        schema:
          type: object
          properties: {a: {type: integer}, b: {type: integer}}
          additionalProperties: false
        default: {a: 1, constructor: 1}
      n2:
        schema:
          type: object
          properties: {a: {type: integer}, b: {type: integer}}
          additionalProperties: false
        default: {a: 1, b: "2"}
      n3:
        schema:
          type: array
          items:
            type: object
            properties: {a: {type: integer}, b: {type: integer}}
            additionalProperties: false
            required: [a]
        default: [{a: 1}, {}]
      n4:
        schema:
          type: array
          items:
            type: object
            properties: {a: {type: integer}, b: {type: integer}}
            additionalProperties: false
        default: [{a: "1"}, {a: 1}]
      n5:
        schema:
          type: object
          properties: {a: {type: integer}, b: {type: integer}}
          additionalProperties: false
          required: [a, b]
        default: {a: 1}
