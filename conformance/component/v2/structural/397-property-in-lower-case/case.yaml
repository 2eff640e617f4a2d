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
  contract:
    outputs:
      a:
        schema:
          type: number
        from:
          endpoint: web
          property: privateport
