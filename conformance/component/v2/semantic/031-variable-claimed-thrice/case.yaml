specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: WORKER
  contract:
    inputs:
      aa: {schema: {type: string}, target: {envVar: A}}
      a2: {schema: {type: string}, target: {envVar: A}}
      aZ: {schema: {type: string}, target: {envVar: A}}
      a10: {schema: {type: string}, target: {envVar: A}}
