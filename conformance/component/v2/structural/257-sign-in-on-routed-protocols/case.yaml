specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: WORKER
  workload:
    endpoints:
      http:
        targetPort: 80
        protocol: HTTP
        oidc: {redirectPaths: [/back]}
        exemptibleRequests: {bearerToken: true}
      ws:
        targetPort: 80
        protocol: WS
        oidc: {redirectPaths: [/back]}
        exemptibleRequests: {bearerToken: true}
      https:
        targetPort: 80
        protocol: HTTPS
        tls: {verify: NONE}
        oidc: {redirectPaths: [/back]}
        exemptibleRequests: {bearerToken: true}
