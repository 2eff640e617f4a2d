specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: SERVICE
  workload:
    endpoints:
      web:
        targetPort: 8080
        protocol: HTTP
        exemptibleRequests:
          paths: [/.Musher]
