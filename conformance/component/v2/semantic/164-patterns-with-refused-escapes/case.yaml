specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: EXTERNAL
  contract:
    inputs:
      n0: {schema: {type: string, pattern: "\\1"}}
      n1: {schema: {type: string, pattern: "\\9"}}
      n2: {schema: {type: string, pattern: "\\k<a>"}}
      n3: {schema: {type: string, pattern: "\\p{L}"}}
      n4: {schema: {type: string, pattern: "\\P{L}"}}
      n5: {schema: {type: string, pattern: "\\d\\b"}}
      n6: {schema: {type: string, pattern: "\\B"}}
      n7: {schema: {type: string, pattern: "[\\b]"}}
