specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: EXTERNAL
  contract:
    inputs:
      n0: {schema: {type: string}, sensitive: true, default: ""}
      n1: {schema: {type: "null"}, sensitive: true, default: null}
