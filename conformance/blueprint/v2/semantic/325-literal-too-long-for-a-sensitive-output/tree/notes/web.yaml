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
    outputs:
      url:
        description: An output.
        schema:
          type: string
          maxLength: 1
        sensitive: true
        from:
          input: url
