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
      n0: {schema: {type: string}, from: {endpoint: web, property: privatePort}}
      n1: {schema: {type: integer}, from: {endpoint: web, property: publicURL}}
      n2: {schema: {type: string}, from: {endpoint: web, property: trustedProxyCIDRs}}
      n3:
        schema: {type: array, items: {type: integer}}
        from: {endpoint: web, property: trustedProxyCIDRs}
      n4:
        schema: {type: array, items: {type: string}}
        from: {endpoint: web, property: publicURL}
      n5: {schema: {type: integer}, from: {template: "${{ self.endpoints.web.privatePort }}"}}
