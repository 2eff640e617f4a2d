specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: EXTERNAL
  contract:
    inputs:
      a:
        connection:
          protocol: REDIS
    outputs:
      a:
        schema:
          type: number
        from:
          input: a
          member: PORT
