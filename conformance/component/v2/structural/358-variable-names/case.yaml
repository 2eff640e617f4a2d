specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: WORKER
  contract:
    inputs:
      n0: {schema: {type: string}, target: {envVar: "_"}}
      n1:
        schema: {type: string}
        target:
          envVar: a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1
      n2: {schema: {type: string}, target: {envVar: PATH}}
      n3: {schema: {type: string}, target: {envVar: HOSTNAME}}
