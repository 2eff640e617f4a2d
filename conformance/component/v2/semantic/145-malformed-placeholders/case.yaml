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
      n0: {schema: {type: string}, from: {template: "${{}}"}}
      n1: {schema: {type: string}, from: {template: "${{ self }}"}}
      n2: {schema: {type: string}, from: {template: "${{ other }}"}}
      n3: {schema: {type: string}, from: {template: "${{ self. }}"}}
      n4: {schema: {type: string}, from: {template: "${{ self..a }}"}}
      n5: {schema: {type: string}, from: {template: "${{ Self.a }}"}}
      n6: {schema: {type: string}, from: {template: "${{ self.1 }}"}}
      n7: {schema: {type: string}, from: {template: "${{ self.a- }}"}}
      n8: {schema: {type: string}, from: {template: "${{ self.a_b }}"}}
      n9: {schema: {type: string}, from: {template: "${{ self.a || b }}"}}
      n10: {schema: {type: string}, from: {template: "${{ self .a }}"}}
      n11: {schema: {type: string}, from: {template: "${{ self.a }}"}}
      n12: {schema: {type: string}, from: {template: "${{ self.a\f}}"}}
      n13: {schema: {type: string}, from: {template: "${{ ${{ self.a }} }}"}}
      n14: {schema: {type: string}, from: {template: "${{ self.é }}"}}
