specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: WORKER
  workload:
    endpoints:
      https: {targetPort: 80, protocol: HTTPS, tls: {verify: NONE}}
      udp: {targetPort: 80, protocol: UDP}
    health: {startup: {tcp: {endpoint: https}}, readiness: {tcp: {endpoint: udp}}}
