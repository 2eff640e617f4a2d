kind: COMPONENT
spec:
  contract:
    inputs:
      key:
        schema:
          default: .nan
          enum:
            - 1
            - a: 1
              b: 2
