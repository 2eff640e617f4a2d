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
      n0: {schema: {type: string}, from: {template: "${{ secrets.a }}"}}
      n1: {schema: {type: string}, from: {template: "${{ a-B1.c }}"}}
      n2:
        schema: {type: string}
        from: {template: "${{ self.endpoints.web.publicURL }}${{ selF.a }}${{ env.a }}"}
