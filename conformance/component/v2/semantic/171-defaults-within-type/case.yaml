specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: EXTERNAL
  contract:
    inputs:
      n0: {schema: {type: string}, default: ""}
      n1: {schema: {type: integer}, default: 1.0}
      n2: {schema: {type: number}, default: 1}
      n3: {schema: {type: number}, default: -0.5}
      n4: {schema: {type: boolean}, default: false}
      n5: {schema: {type: "null"}, default: null}
      n6: {schema: {type: array, items: {type: string}}, default: []}
      n7: {schema: {type: object, properties: {}, additionalProperties: false}, default: {}}
