specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: WORKER
  workload:
    endpoints: {web: {targetPort: 8080, protocol: HTTP}}
    health:
      startup: {http: {endpoint: web, path: /, headers: {transfer-encoding: {value: a}}}}
      readiness: {http: {endpoint: web, path: /, headers: {connection: {value: a}}}}
      liveness: {http: {endpoint: web, path: /, headers: {keep-alive: {value: a}}}}
