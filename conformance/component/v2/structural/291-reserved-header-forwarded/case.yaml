specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: WORKER
  workload:
    endpoints: {web: {targetPort: 8080, protocol: HTTP}}
    health:
      startup: {http: {endpoint: web, path: /, headers: {forwarded: {value: a}}}}
      readiness: {http: {endpoint: web, path: /, headers: {x-forwarded-for: {value: a}}}}
      liveness: {http: {endpoint: web, path: /, headers: {content-length: {value: a}}}}
