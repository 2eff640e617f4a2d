specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: EXTERNAL
  contract:
    inputs:
      n0: {schema: {type: string, pattern: "^a+b*"}}
      n1: {schema: {type: string, pattern: "^a?b{2}"}}
      n2: {schema: {type: string, pattern: "^a+?"}}
      n3: {schema: {type: string, pattern: "^a{1,}b{1,2}"}}
