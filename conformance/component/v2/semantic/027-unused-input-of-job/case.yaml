specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: JOB
  contract:
    inputs:
      n0: {schema: {type: string}, target: {envVar: A}}
      b: {schema: {type: string}, default: a}
