specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: EXTERNAL
  contract:
    inputs:
      n0: {schema: {type: string, pattern: "é"}}
      n1: {schema: {type: string, pattern: "a\t"}}
      n2: {schema: {type: string, pattern: "a\u007f"}}
