specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: WORKER
  workload:
    endpoints: {a: {targetPort: 0, protocol: TCP}, b: {targetPort: 65536, protocol: TCP}}
