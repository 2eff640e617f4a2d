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
      n0: {schema: {type: string}, from: {template: "${{ self.publicURL }}"}}
      n1: {schema: {type: string}, from: {template: "${{ self.publicURL.web }}"}}
      n2: {schema: {type: string}, from: {template: "${{ self.endpoints.web }}"}}
      n3: {schema: {type: string}, from: {template: "${{ self.endpoint.web.publicURL }}"}}
      n4: {schema: {type: string}, from: {template: "${{ self.endpoints.web.publicURL.host }}"}}
      n5: {schema: {type: string}, from: {template: "${{ self.endpoints.api.url }}"}}
      n6:
        schema: {type: string}
        from: {template: "${{ self.endpoints.constructor.publicURL }}"}
