specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: WORKER
  workload:
    health:
      startup: {http: {endpoint: Web, path: /}}
      readiness: {tcp: {endpoint: Web}}
      liveness: {grpc: {endpoint: Web}}
