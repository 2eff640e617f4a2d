specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: EXTERNAL
  contract:
    inputs:
      n0: {schema: {type: number, minimum: 0, maximum: 0}, default: 0}
      n1: {schema: {type: number, exclusiveMinimum: 0, exclusiveMaximum: 1}, default: 0.5}
      n2: {schema: {type: number, minimum: 0, maximum: 2}, default: 1}
