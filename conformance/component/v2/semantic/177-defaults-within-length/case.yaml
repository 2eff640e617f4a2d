specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: EXTERNAL
  contract:
    inputs:
      n0: {schema: {type: string, minLength: 1, maxLength: 1}, default: "😀"}
      n1: {schema: {type: string, minLength: 1, maxLength: 3}, default: ab}
