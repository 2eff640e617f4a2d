kind: COMPONENT
spec:
  contract:
    inputs:
      a:
        schema:
          type: STRING
        suppliedBy: CONNECTION
      b:
        schema:
          type: JSON
        suppliedBy: CONNECTION
    outputs:
      a:
        schema:
          type: STRING
