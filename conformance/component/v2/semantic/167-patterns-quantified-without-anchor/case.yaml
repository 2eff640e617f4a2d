specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: EXTERNAL
  contract:
    inputs:
      n0: {schema: {type: string, pattern: "a+"}}
      n1: {schema: {type: string, pattern: "a{2}$"}}
      n2: {schema: {type: string, pattern: "[^a]*"}}
      n3: {schema: {type: string, pattern: "\\^a?"}}
