specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: WORKER
  workload:
    endpoints: {web: {targetPort: 8080, protocol: HTTP}}
    health:
      startup: {http: {endpoint: web, path: /, headers: {te: {value: a}}}}
      readiness: {http: {endpoint: web, path: /, headers: {trailer: {value: a}}}}
      liveness: {http: {endpoint: web, path: /, headers: {upgrade: {value: a}}}}
