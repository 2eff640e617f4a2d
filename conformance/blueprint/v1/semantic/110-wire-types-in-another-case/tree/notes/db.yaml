kind: COMPONENT
spec:
  contract:
    outputs:
      url: {schema: {type: string}}
