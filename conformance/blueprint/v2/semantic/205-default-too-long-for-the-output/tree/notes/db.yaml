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
        default: ab
    outputs:
      url:
        description: An output.
        schema:
          type: string
          maxLength: 1
        from:
          input: url
