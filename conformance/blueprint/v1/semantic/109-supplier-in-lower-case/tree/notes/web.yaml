kind: COMPONENT
spec:
  contract:
    inputs:
      url: {suppliedBy: connection}
