specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: WORKER
  workload:
    endpoints:
      n0: {targetPort: 80, protocol: HTTPS, tls: {verify: NONE}}
      n1: {targetPort: 80, protocol: HTTPS, tls: {serverName: app}}
