specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: WORKER
  workload:
    endpoints:
      http: {targetPort: 80, protocol: HTTP}
      https: {targetPort: 80, protocol: HTTPS}
      n0: {targetPort: 80, protocol: HTTPS, tls: {}}
      n1: {targetPort: 80, protocol: HTTPS, tls: {verify: SYSTEM}}
