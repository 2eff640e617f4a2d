kind: COMPONENT
spec:
  contract:
    inputs:
      key:
        schema:
          default: .nan
          enum:
            - 1.0
            - b: 2
              a: 1
