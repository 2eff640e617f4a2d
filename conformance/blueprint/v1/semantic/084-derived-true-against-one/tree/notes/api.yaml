kind: COMPONENT
spec:
  contract:
    inputs:
      key:
        schema:
          isSensitive: true
