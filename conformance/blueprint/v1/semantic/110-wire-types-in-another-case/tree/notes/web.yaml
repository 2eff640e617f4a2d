kind: COMPONENT
spec:
  contract:
    inputs:
      url: {suppliedBy: CONNECTION, schema: {type: STRING}}
