specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: WORKER
  contract:
    outputs:
      n0: {schema: {type: string}, from: {input: A, member: dsn}}
      n1: {schema: {type: string}, from: {endpoint: Web, property: url}}
