kind: COMPONENT
spec:
  contract:
    inputs:
      siteURL: {schema: {type: STRING}}
