specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: EXTERNAL
  contract:
    inputs:
      queue:
        description: An input.
        connection: {protocol: REDIS}
    outputs:
      host:
        description: An output.
        schema: {type: string}
        from: {input: queue, member: host}
