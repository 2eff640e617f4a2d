specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: EXTERNAL
  contract:
    inputs:
      n0: {schema: {type: string, pattern: "^a$"}, default: "a\n"}
      n1: {schema: {type: string, pattern: "^b"}, default: "a\nb"}
      n2: {schema: {type: string, pattern: a}, default: A}
      n3: {schema: {type: string, pattern: "\\d"}, default: "٣"}
      n4: {schema: {type: string, pattern: "\\w"}, default: "é"}
      n5: {schema: {type: string, pattern: "."}, default: "\r"}
