specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: EXTERNAL
  contract:
    inputs:
      n0: {schema: {type: string, pattern: ""}}
      n1: {schema: {type: string, pattern: " ~"}}
      n2: {schema: {type: string, pattern: "a.[0-9]$"}}
      n3: {schema: {type: string, pattern: "^[a-z]+$"}}
      n4: {schema: {type: string, pattern: "^a{1024}"}}
      n5: {schema: {type: string, pattern: "^a{1,1024}b"}}
      n6: {schema: {type: string, pattern: "^\\d\\w\\s\\0*"}}
      n7: {schema: {type: string, pattern: "^[^]?"}}
