specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: SERVICE
  workload:
    source:
      image: example/app:1.0
    endpoints:
      http: {targetPort: 8080, protocol: HTTP}
    health:
      readiness:
        http: {endpoint: http, path: /}
