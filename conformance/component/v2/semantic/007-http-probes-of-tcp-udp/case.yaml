specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: WORKER
  workload:
    endpoints: {tcp: {targetPort: 80, protocol: TCP}, udp: {targetPort: 80, protocol: UDP}}
    health:
      startup: {http: {endpoint: tcp, path: /}}
      readiness: {http: {endpoint: udp, path: /}}
