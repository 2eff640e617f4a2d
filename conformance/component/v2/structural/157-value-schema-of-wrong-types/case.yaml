specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: EXTERNAL
  contract:
    inputs:
      a:
        schema:
          type: null
          enum: a
          minLength: 1.5
          maxLength: "1"
          pattern: 1
          minimum: "1"
          maximum: null
          exclusiveMinimum: true
          exclusiveMaximum: true
          items: []
          minItems: 1.5
          maxItems: "1"
          uniqueItems: 1
          properties: []
          required: true
          additionalProperties: {}
