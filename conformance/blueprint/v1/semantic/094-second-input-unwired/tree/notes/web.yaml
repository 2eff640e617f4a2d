kind: COMPONENT
spec:
  contract:
    inputs:
      a:
        schema:
          type: STRING
        suppliedBy: CONNECTION
      constructor:
        schema:
          type: STRING
        suppliedBy: CONNECTION
    outputs:
      a:
        schema:
          type: STRING
