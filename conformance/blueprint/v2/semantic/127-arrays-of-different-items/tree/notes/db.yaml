specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: EXTERNAL
  contract:
    inputs:
      url:
        description: An input.
        schema:
          type: array
          items:
            type: integer
    outputs:
      url:
        description: An output.
        schema:
          type: array
          items:
            type: integer
        from:
          input: url
