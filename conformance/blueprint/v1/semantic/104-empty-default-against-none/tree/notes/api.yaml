kind: COMPONENT
spec:
  contract:
    inputs:
      a:
        schema:
          default: ''
