specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: WORKER
  contract:
    outputs: {a: {schema: {type: string}, from: {endpoint: web, property: privatePort}}}
