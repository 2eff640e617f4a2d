specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: EXTERNAL
  contract:
    inputs:
      n0: {schema: {type: string, pattern: "[a"}}
      n1: {schema: {type: string, pattern: "a)"}}
      n2: {schema: {type: string, pattern: "\\"}}
      n3: {schema: {type: string, pattern: "^*"}}
      n4: {schema: {type: string, pattern: "[b-a]"}}
      n5: {schema: {type: string, pattern: "^a{2,1}"}}
      n6: {schema: {type: string, pattern: "a{"}}
      n7: {schema: {type: string, pattern: "a]"}}
      n8: {schema: {type: string, pattern: "\\-"}}
      n9: {schema: {type: string, pattern: "\\a"}}
      n10: {schema: {type: string, pattern: "[\\d-a]"}}
