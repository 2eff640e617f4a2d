specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: EXTERNAL
  contract:
    inputs: {a: {schema: {type: integer}, required: false}}
    outputs: {a: {schema: {type: string}, from: {input: a, member: url}}}
