specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: EXTERNAL
  contract:
    outputs:
      n0: {schema: {type: string}, from: {endpoint: web, property: privateAddress}}
      n1: {schema: {type: string}, from: {template: "${{ self.endpoints.web.privateAddress }}"}}
