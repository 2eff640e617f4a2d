specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: EXTERNAL
  contract:
    inputs:
      n0: {schema: {type: string, minLength: 2}, default: "😀"}
      n1: {schema: {type: string, maxLength: 0}, default: a}
