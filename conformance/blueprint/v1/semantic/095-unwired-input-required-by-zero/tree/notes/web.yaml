kind: COMPONENT
spec:
  contract:
    inputs:
      a:
        schema:
          type: STRING
        suppliedBy: CONNECTION
        isRequired: 0
