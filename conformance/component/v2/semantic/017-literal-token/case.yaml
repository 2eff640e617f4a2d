specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: WORKER
  workload:
    endpoints: {web: {targetPort: 8080, protocol: HTTP}}
    health:
      startup: {exec: {command: [ok]}}
      liveness: {http: {endpoint: web, path: /, auth: {bearer: {token: {value: a}}}}}
