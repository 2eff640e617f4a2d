specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: WORKER
  contract:
    inputs:
      limits:
        schema:
          type: object
          properties:
            maxAge: {type: integer}
            maxage: {type: integer}
          required: [maxAge]
          additionalProperties: false
        default: {maxage: 1}
        target: {envVar: LIMITS}
