specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: SERVICE
  workload:
    endpoints: {tcp: {targetPort: 80, protocol: TCP}, udp: {targetPort: 80, protocol: UDP}}
  contract:
    outputs:
      tcpPublicURL: {schema: {type: string}, from: {endpoint: tcp, property: publicURL}}
      tcpPublicHostname:
        schema: {type: string}
        from: {endpoint: tcp, property: publicHostname}
      udpPublicURL: {schema: {type: string}, from: {endpoint: udp, property: publicURL}}
      udpPublicHostname:
        schema: {type: string}
        from: {endpoint: udp, property: publicHostname}
