specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: WORKER
  workload:
    endpoints:
      http: {targetPort: 80, protocol: HTTP, tls: {}}
      ws: {targetPort: 80, protocol: WS, tls: {}}
      grpc: {targetPort: 80, protocol: GRPC, tls: {}}
      tcp: {targetPort: 80, protocol: TCP, tls: {}}
      udp: {targetPort: 80, protocol: UDP, tls: {}}
