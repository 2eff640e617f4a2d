specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: EXTERNAL
  contract:
    inputs:
      n0: {schema: {type: string, pattern: b}, default: abc}
      n1: {schema: {type: string, pattern: "^.$"}, default: "😀"}
      n2: {schema: {type: string, pattern: "^\\s$"}, default: " "}
      n3: {schema: {type: string, pattern: "^\\u{e9}$"}, default: "é"}
      n4: {schema: {type: string, pattern: "^a*"}, default: ""}
