kind: COMPONENT
spec:
  contract:
    inputs:
      url:
        schema:
          semanticType: false
