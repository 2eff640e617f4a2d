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
        schema:
          type: string
        from:
          value: x
      port:
        description: An output.
        schema:
          type: integer
        from:
          value: 1
      ratio:
        description: An output.
        schema:
          type: number
        from:
          value: 0.5
      tls:
        description: An output.
        schema:
          type: boolean
        from:
          value: true
