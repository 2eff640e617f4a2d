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
          properties: {a/b: {type: string}, type: {type: string}}
          additionalProperties: false
          required: [a/b]
