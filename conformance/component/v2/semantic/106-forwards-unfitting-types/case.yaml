specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: EXTERNAL
  contract:
    inputs: {a: {schema: {type: number}, required: false}}
    outputs:
      a: {schema: {type: integer}, from: {input: a}}
      b: {schema: {type: string}, from: {input: a}}
