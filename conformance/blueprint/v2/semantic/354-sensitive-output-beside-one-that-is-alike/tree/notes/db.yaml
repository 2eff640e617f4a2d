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
    outputs:
      plain:
        description: An output.
        schema: {type: string}
        from: {input: key}
      key:
        description: An output.
        schema: {type: string}
        sensitive: true
        from: {input: key}
