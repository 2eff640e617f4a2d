kind: COMPONENT
spec:
  contract:
    outputs:
      url: {schema: {type: STRING, semanticType: redis}}
