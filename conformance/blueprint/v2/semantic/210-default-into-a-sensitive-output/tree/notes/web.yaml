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
          type: string
        default: x
    outputs:
      url:
        description: An output.
        schema:
          type: string
        sensitive: true
        from:
          input: url
