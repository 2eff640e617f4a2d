kind: COMPONENT
spec:
  contract:
    inputs:
      - url
    outputs: null
