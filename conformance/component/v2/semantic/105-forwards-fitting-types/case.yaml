specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: EXTERNAL
  contract:
    inputs: {a: {schema: {type: integer}}, b: {schema: {type: array, items: {type: integer}}}}
    outputs:
      a: {schema: {type: number}, from: {input: a}}
      b: {schema: {type: array, items: {type: string}}, from: {input: b}}
