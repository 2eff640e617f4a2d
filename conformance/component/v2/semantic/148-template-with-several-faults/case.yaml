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
          template: "${{ ! }}${{ a.b }}${{ nodes.a }}${{ self.endpoints.api.publicURL }}${{ self.endpoints.web.url }}"
