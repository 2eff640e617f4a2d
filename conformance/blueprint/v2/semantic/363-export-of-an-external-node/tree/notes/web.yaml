specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: EXTERNAL
  contract:
    outputs:
      url:
        description: An output.
        schema: {type: string}
        from: {value: a}
