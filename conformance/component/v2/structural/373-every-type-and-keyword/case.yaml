specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: EXTERNAL
  contract:
    inputs:
      n0: {schema: {type: string, enum: [null], minLength: 0, maxLength: 0, pattern: ""}}
      n1:
        schema:
          type: integer
          enum: [null]
          minimum: 0.5
          maximum: 0.5
          exclusiveMinimum: 0.5
          exclusiveMaximum: 0.5
      n2:
        schema:
          type: number
          enum: [null]
          minimum: 0.5
          maximum: 0.5
          exclusiveMinimum: 0.5
          exclusiveMaximum: 0.5
      n3: {schema: {type: boolean, enum: [null]}}
      n4: {schema: {type: "null", enum: [null]}}
      n5:
        schema:
          type: array
          enum: [null]
          items: {type: string}
          minItems: 0
          maxItems: 0
          uniqueItems: false
      n6:
        schema:
          type: object
          enum: [null]
          properties: {}
          required: []
          additionalProperties: false
