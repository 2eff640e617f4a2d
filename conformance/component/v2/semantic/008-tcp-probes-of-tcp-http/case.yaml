specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: WORKER
  workload:
    endpoints: {tcp: {targetPort: 80, protocol: TCP}, http: {targetPort: 80, protocol: HTTP}}
    health: {startup: {tcp: {endpoint: tcp}}, readiness: {tcp: {endpoint: http}}}
