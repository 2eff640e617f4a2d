specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: EXTERNAL
  contract:
    inputs:
      a: {schema: {type: string}}
      aB1caB1caB1caB1caB1caB1caB1caB1caB1caB1caB1caB1caB1caB1caB1caB1c: {schema: {type: string}}
