kind: COMPONENT
spec:
  contract:
    inputs:
      a:
        schema:
          type: STRING
      b:
        schema:
          type: STRING
