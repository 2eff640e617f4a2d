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
      tcpPublicAddress: {schema: {type: string}, from: {endpoint: tcp, property: publicAddress}}
      tcpPublicPort: {schema: {type: integer}, from: {endpoint: tcp, property: publicPort}}
      udpPublicAddress: {schema: {type: string}, from: {endpoint: udp, property: publicAddress}}
      udpPublicPort: {schema: {type: integer}, from: {endpoint: udp, property: publicPort}}
