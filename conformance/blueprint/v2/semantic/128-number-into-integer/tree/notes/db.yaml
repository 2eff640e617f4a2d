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
          type: number
    outputs:
      url:
        description: An output.
        schema:
          type: number
        from:
          input: url
