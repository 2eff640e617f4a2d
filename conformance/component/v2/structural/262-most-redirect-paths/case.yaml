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
        oidc: {redirectPaths: [/p0, /p1, /p2, /p3, /p4, /p5, /p6, /p7]}
