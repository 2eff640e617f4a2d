specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: WORKER
  workload:
    source:
      image: example/app:1.0
  contract:
    inputs:
      url:
        description: An input.
        schema: {type: object, additionalProperties: false, properties: {a: {type: string, minLength: 2, maxLength: 1}}, required: []}
        target: {envVar: URL}
      two:
        description: An input.
        schema: {type: object, additionalProperties: false, properties: {a: {type: string, minLength: 2, maxLength: 1}}, required: [a]}
        target: {envVar: TWO}
