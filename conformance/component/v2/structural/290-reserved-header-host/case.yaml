specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: WORKER
  workload:
    endpoints: {web: {targetPort: 8080, protocol: HTTP}}
    health:
      startup: {http: {endpoint: web, path: /, headers: {host: {value: a}}}}
      readiness: {http: {endpoint: web, path: /, headers: {authorization: {value: a}}}}
      liveness: {http: {endpoint: web, path: /, headers: {proxy-authorization: {value: a}}}}
