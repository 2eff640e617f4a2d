specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: WORKER
  workload:
    endpoints:
      a: {targetPort: 80, protocol: TCP}
      a1a1a1a1a1a1a1a1a1a1: {targetPort: 80, protocol: TCP}
