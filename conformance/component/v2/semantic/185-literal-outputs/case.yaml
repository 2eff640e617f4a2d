specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: WORKER
  workload:
    endpoints: {web: {targetPort: 8080, protocol: HTTP}}
  contract:
    outputs:
      n0: {schema: {type: "null"}, from: {value: null}}
      n1: {schema: {type: string, enum: ["a${{b$${{"]}, from: {template: "a$${{b$$${{"}}
      n2:
        schema: {type: string, enum: [a]}
        sensitive: true
        from: {template: "${{ self.endpoints.web.privateHostname }}"}
      n3: {schema: {type: string, enum: ["${{ x"]}, sensitive: false, from: {value: "${{ x"}}
