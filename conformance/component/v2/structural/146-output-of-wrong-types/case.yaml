specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: WORKER
  contract:
    outputs: {a: {schema: string, from: a, description: 1, sensitive: 1, presentationHint: 1}}
