specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: EXTERNAL
  contract:
    inputs:
      n0: {schema: {type: string, enum: []}}
      n1: {schema: {type: array, items: {type: number, enum: [1, 1.0]}}}
