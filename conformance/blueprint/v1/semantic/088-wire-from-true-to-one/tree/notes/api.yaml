kind: COMPONENT
spec:
  contract:
    outputs:
      url:
        schema:
          type: true
