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
        schema: {type: string}
        sensitive: true
    outputs:
      key:
        description: An output.
        schema: {type: string}
        from: {input: key}
