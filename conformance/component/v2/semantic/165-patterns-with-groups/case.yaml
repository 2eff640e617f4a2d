specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: EXTERNAL
  contract:
    inputs:
      n0: {schema: {type: string, pattern: "(a)"}}
      n1: {schema: {type: string, pattern: "(?=a)"}}
      n2: {schema: {type: string, pattern: "a|b"}}
      n3: {schema: {type: string, pattern: "[a]|[b]"}}
      n4: {schema: {type: string, pattern: "\\\\(a)"}}
