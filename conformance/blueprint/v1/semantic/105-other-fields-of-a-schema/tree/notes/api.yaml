kind: COMPONENT
spec:
  contract:
    inputs:
      a:
        schema:
          title: A
          enum: null
          isSensitive: null
        isRequired: false
