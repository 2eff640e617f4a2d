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
          type: array
          minItems: -1
          maxItems: -1
          items: {type: string, minLength: -1, maxLength: -1}
