specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: EXTERNAL
  contract:
    inputs:
      n0: {schema: {type: string, pattern: "\\(a\\|b\\)"}}
      n1: {schema: {type: string, pattern: "[(|)*+?]"}}
      n2: {schema: {type: string, pattern: "[\\]+]"}}
      n3: {schema: {type: string, pattern: "\\\\b\\\\1"}}
      n4: {schema: {type: string, pattern: "\\+\\*\\?"}}
      n5: {schema: {type: string, pattern: "a\\u{2000}\\u{1F6aB}"}}
