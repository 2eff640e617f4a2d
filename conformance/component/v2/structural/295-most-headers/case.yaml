specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: WORKER
  workload:
    endpoints: {web: {targetPort: 8080, protocol: HTTP}}
    health:
      readiness:
        http:
          endpoint: web
          path: /
          headers:
            n0: {value: a}
            n1: {value: a}
            n2: {value: a}
            n3: {value: a}
            n4: {value: a}
            n5: {value: a}
            n6: {value: a}
            n7: {value: a}
            n8: {value: a}
            n9: {value: a}
            n10: {value: a}
            n11: {value: a}
            n12: {value: a}
            n13: {value: a}
            n14: {value: a}
            n15: {value: a}
