specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: EXTERNAL
  contract:
    inputs:
      n0: {schema: {type: string}, default: 1}
      n1: {schema: {type: string}, default: null}
      n2: {schema: {type: integer}, default: "1"}
      n3: {schema: {type: integer}, default: 1.5}
      n4: {schema: {type: integer}, default: true}
      n5: {schema: {type: number}, default: false}
      n6: {schema: {type: boolean}, default: 0}
      n7: {schema: {type: "null"}, default: ""}
      n8: {schema: {type: array, items: {type: string}}, default: a}
      n9: {schema: {type: object, properties: {}, additionalProperties: false}, default: []}
      n10: {schema: {type: array, items: {type: string}}, default: {}}
