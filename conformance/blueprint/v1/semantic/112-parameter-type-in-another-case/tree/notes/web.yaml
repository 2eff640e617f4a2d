kind: COMPONENT
spec:
  contract:
    inputs:
      site: {schema: {type: string}}
