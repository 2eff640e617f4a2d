kind: COMPONENT
spec:
  contract:
    inputs:
      mode: {schema: {type: STRING, default: Fast}}
