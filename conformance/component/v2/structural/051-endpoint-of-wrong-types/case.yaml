specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: WORKER
  workload:
    endpoints:
      web: {targetPort: "80", protocol: 1, tls: true, oidc: true, exemptibleRequests: []}
