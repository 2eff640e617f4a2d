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
          type: object
          minLength: 0
          maxLength: 0
          pattern: ""
          minimum: 0.5
          maximum: 0.5
          exclusiveMinimum: 0.5
          exclusiveMaximum: 0.5
          items: {type: string}
          minItems: 0
          maxItems: 0
          uniqueItems: false
          properties: {}
          required: []
          additionalProperties: false
