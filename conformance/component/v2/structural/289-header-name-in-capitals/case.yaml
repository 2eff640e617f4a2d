specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: WORKER
  workload:
    endpoints: {web: {targetPort: 8080, protocol: HTTP}}
    health: {readiness: {http: {endpoint: web, path: /, headers: {Accept: {value: a}}}}}
