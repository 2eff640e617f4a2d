specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: SERVICE
  workload:
    endpoints: {web: {targetPort: 8080, protocol: HTTP}}
  contract:
    outputs:
      n0:
        schema: {type: string}
        from:
          template: "a${{ self.endpoints.web.publicURL }}${{ self.endpoints.web.privatePort }}b"
      n1: {schema: {type: string}, from: {template: "${{self.endpoints.web.publicURL}}"}}
      n2:
        schema: {type: string}
        from: {template: "${{\t\r\n self.endpoints.web.publicURL\t\r\n }}"}
