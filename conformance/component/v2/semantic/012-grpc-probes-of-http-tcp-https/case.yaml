specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: WORKER
  workload:
    endpoints:
      http: {targetPort: 80, protocol: HTTP}
      tcp: {targetPort: 80, protocol: TCP}
      https: {targetPort: 80, protocol: HTTPS, tls: {verify: NONE}}
    health:
      startup: {grpc: {endpoint: http}}
      readiness: {grpc: {endpoint: tcp}}
      liveness: {grpc: {endpoint: https}}
