kind: COMPONENT
spec:
  contract:
    inputs:
      url:
        schema:
          type: 1
