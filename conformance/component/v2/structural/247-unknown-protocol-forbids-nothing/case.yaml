specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: WORKER
  workload:
    endpoints:
      a:
        targetPort: 80
        protocol: http
        tls: {}
        oidc: {redirectPaths: [/back]}
        exemptibleRequests: {bearerToken: true}
      b:
        targetPort: 80
        tls: {}
        oidc: {redirectPaths: [/back]}
        exemptibleRequests: {bearerToken: true}
