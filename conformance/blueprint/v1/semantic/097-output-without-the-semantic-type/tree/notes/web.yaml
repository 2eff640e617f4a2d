kind: COMPONENT
spec:
  contract:
    inputs:
      a:
        schema:
          semanticType: URL
    outputs:
      a: null
