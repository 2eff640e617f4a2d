specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: WORKER
  workload:
    endpoints: {web: {targetPort: 8080, protocol: HTTP}}
    health:
      startup: {http: {endpoint: api, path: /}}
      readiness: {tcp: {endpoint: constructor}}
      liveness: {grpc: {endpoint: api}}
