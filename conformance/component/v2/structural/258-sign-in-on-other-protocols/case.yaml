specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: WORKER
  workload:
    endpoints:
      grpc:
        targetPort: 80
        protocol: GRPC
        oidc: {redirectPaths: [/back]}
        exemptibleRequests: {bearerToken: true}
      tcp:
        targetPort: 80
        protocol: TCP
        oidc: {redirectPaths: [/back]}
        exemptibleRequests: {bearerToken: true}
      udp:
        targetPort: 80
        protocol: UDP
        oidc: {redirectPaths: [/back]}
        exemptibleRequests: {bearerToken: true}
