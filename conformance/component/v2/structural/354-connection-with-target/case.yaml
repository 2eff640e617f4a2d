specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: WORKER
  contract:
    inputs: {a: {connection: {protocol: REDIS}, target: {envVar: A}}}
