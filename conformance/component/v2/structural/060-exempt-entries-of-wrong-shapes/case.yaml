specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: WORKER
  workload:
    endpoints:
      web:
        targetPort: 8080
        protocol: HTTP
        exemptibleRequests:
          paths: [1, {}, {prefix: /a, exact: /b}, {glob: /a}, {prefix: 1}, {exact: /}]
