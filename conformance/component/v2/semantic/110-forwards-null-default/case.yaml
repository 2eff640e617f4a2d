specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: EXTERNAL
  contract:
    inputs: {a: {schema: {type: "null"}, default: null, required: false}}
    outputs: {a: {schema: {type: "null"}, from: {input: a}}}
