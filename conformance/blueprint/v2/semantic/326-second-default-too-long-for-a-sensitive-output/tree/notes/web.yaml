specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: EXTERNAL
  contract:
    inputs:
      key:
        description: An input.
        schema:
          type: string
        default: a
      url:
        description: An input.
        schema:
          type: string
        default: ab
    outputs:
      key:
        description: An output.
        schema:
          type: string
        from:
          input: key
      url:
        description: An output.
        schema:
          type: string
          maxLength: 1
        sensitive: true
        from:
          input: url
