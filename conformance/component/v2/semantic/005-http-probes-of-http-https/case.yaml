specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: WORKER
  workload:
    endpoints:
      http: {targetPort: 80, protocol: HTTP}
      https: {targetPort: 80, protocol: HTTPS, tls: {verify: NONE}}
    health:
      startup: {http: {endpoint: http, path: /}}
      readiness: {http: {endpoint: https, path: /}}
