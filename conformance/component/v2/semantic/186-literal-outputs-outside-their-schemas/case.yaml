specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: WORKER
  contract:
    outputs:
      n0: {schema: {type: string}, from: {value: null}}
      n1: {schema: {type: string, enum: ["$${{"]}, from: {template: "$${{"}}
      n2: {schema: {type: string, minLength: 1}, from: {template: ""}}
