specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: WORKER
  workload:
    endpoints: {tcp: {targetPort: 80, protocol: TCP}}
  contract:
    outputs: {tcpPublicURL: {schema: {type: string}, from: {endpoint: tcp, property: publicURL}}}
