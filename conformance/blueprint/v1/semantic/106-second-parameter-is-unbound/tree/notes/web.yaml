kind: COMPONENT
spec:
  contract:
    inputs:
      a:
        schema:
          type: STRING
        isRequired: false
      b:
        schema:
          type: STRING
        isRequired: false
      c:
        schema:
          type: STRING
        suppliedBy: user
