specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: EXTERNAL
  contract:
    inputs: {a: {schema: {type: string}, sensitive: true}}
    outputs: {a: {schema: {type: string}, from: {input: a}}}
