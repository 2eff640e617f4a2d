kind: COMPONENT
spec:
  contract:
    inputs:
      siteUrl: {schema: {type: STRING}}
