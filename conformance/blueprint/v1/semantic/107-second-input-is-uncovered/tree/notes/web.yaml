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
        isRequired: false
      constructor:
        schema:
          type: STRING
        isRequired: 0
