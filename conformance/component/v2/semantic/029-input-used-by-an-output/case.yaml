specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: WORKER
  contract:
    inputs: {a: {schema: {type: string}}}
    outputs:
      n0: {schema: {type: string}, from: {value: a}}
      n1: {schema: {type: string}, from: {input: a}}
