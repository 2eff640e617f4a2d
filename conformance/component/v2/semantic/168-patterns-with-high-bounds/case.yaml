specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: EXTERNAL
  contract:
    inputs:
      n0: {schema: {type: string, pattern: "^a{1025}"}}
      n1: {schema: {type: string, pattern: "^a{1,1025}"}}
      n2: {schema: {type: string, pattern: "^a{1025,}"}}
