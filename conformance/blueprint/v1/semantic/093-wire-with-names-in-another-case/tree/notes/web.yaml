kind: COMPONENT
spec:
  contract:
    inputs:
      url:
        schema:
          type: STRING
        suppliedBy: CONNECTION
    outputs:
      url:
        schema:
          type: STRING
