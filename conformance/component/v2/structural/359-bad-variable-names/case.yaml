specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: WORKER
  contract:
    inputs:
      n0: {schema: {type: string}, target: {envVar: ""}}
      n1:
        schema: {type: string}
        target:
          envVar: AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA
      n2: {schema: {type: string}, target: {envVar: "1A"}}
      n3: {schema: {type: string}, target: {envVar: A-B}}
