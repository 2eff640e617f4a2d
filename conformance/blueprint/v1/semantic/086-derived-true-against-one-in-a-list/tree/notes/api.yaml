kind: COMPONENT
spec:
  contract:
    inputs:
      key:
        schema:
          enum:
            - a: true
