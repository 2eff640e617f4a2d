specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: WORKER
  workload:
    endpoints: {web: {targetPort: 8080, protocol: HTTP}}
    health:
      startup: {http: {endpoint: web, path: /}, tcp: {endpoint: web}}
      liveness: {grpc: {endpoint: web}, exec: {command: [ok]}}
