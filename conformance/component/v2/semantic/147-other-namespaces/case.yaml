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
      n0: {schema: {type: string}, from: {template: "${{ parameters.a }}"}}
      n1: {schema: {type: string}, from: {template: "${{ variables.a }}"}}
      n2: {schema: {type: string}, from: {template: "${{ connections.a }}"}}
      n3: {schema: {type: string}, from: {template: "${{ deployment.a }}"}}
      n4: {schema: {type: string}, from: {template: "${{ environment.a }}"}}
      n5: {schema: {type: string}, from: {template: "${{ organization.a }}"}}
      n6: {schema: {type: string}, from: {template: "${{ nodes.a }}"}}
