kind: COMPONENT
spec:
  contract:
    outputs:
      url:
        schema:
          semanticType: 0
