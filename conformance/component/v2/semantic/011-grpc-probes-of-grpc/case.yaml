specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: WORKER
  workload:
    endpoints: {grpc: {targetPort: 80, protocol: GRPC}}
    health: {startup: {grpc: {endpoint: grpc}}}
