specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: EXTERNAL
  contract:
    inputs:
      n0:
        schema: {type: array, items: {type: string}, minItems: 2, maxItems: 2, uniqueItems: true}
        default: [a, A]
      n1: {schema: {type: array, items: {type: string}, uniqueItems: false}, default: [a, a]}
      n2:
        schema: {type: array, items: {type: string}, minItems: 1, maxItems: 3}
        default: [a, a]
      n3:
        schema: {type: array, items: {type: string, enum: [a, b], pattern: "."}}
        default: [b, b]
