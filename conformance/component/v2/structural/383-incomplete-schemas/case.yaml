specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: EXTERNAL
  contract:
    inputs:
      n0: {schema: {type: array}}
      n1: {schema: {type: object, properties: {}}}
      n2: {schema: {type: object, additionalProperties: false}}
