specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: WORKER
  workload:
    endpoints: {a: {targetPort: 1, protocol: UDP}, b: {targetPort: 65535, protocol: GRPC}}
