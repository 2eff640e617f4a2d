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
          required: [maxage]
          additionalProperties: false
        target: {envVar: LIMITS}
