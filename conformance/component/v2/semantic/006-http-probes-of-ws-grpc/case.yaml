specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: WORKER
  workload:
    endpoints: {ws: {targetPort: 80, protocol: WS}, grpc: {targetPort: 80, protocol: GRPC}}
    health:
      startup: {http: {endpoint: ws, path: /}}
      readiness: {http: {endpoint: grpc, path: /}}
