specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: EXTERNAL
  contract:
    inputs:
      n0: {schema: {type: number, minimum: 0}, default: -0.5}
      n1: {schema: {type: number, maximum: 0}, default: 0.5}
      n2: {schema: {type: number, exclusiveMinimum: 0}, default: 0}
      n3: {schema: {type: number, exclusiveMaximum: 0}, default: 0}
      n4: {schema: {type: number, exclusiveMinimum: 0}, default: -1}
      n5: {schema: {type: number, exclusiveMaximum: 0}, default: 1}
