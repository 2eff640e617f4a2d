specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: EXTERNAL
  contract:
    inputs:
      n0: {schema: {type: string, pattern: "\\u+041"}}
      n1: {schema: {type: string, pattern: "\\u{+41}"}}
      n2: {schema: {type: string, pattern: "\\ud83d"}}
      n3: {schema: {type: string, pattern: "[\\uDFFF]"}}
      n4: {schema: {type: string, pattern: "\\u{0d800}"}}
      n5: {schema: {type: string, pattern: "\\ude00\\ud83d"}}
