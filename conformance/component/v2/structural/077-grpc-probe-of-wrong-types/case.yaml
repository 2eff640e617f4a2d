specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: WORKER
  workload:
    endpoints: {web: {targetPort: 8080, protocol: GRPC}}
    health: {readiness: {grpc: {endpoint: 80, service: null}}}
