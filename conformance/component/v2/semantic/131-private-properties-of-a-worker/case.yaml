specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: WORKER
  workload:
    endpoints:
      http: {targetPort: 80, protocol: HTTP}
      udp: {targetPort: 80, protocol: UDP}
      https: {targetPort: 80, protocol: HTTPS, tls: {verify: NONE}}
      ws: {targetPort: 80, protocol: WS}
      grpc: {targetPort: 80, protocol: GRPC}
      tcp: {targetPort: 80, protocol: TCP}
  contract:
    outputs:
      httpPrivateHostname:
        schema: {type: string}
        from: {endpoint: http, property: privateHostname}
      httpPrivateAddress:
        schema: {type: string}
        from: {endpoint: http, property: privateAddress}
      httpPrivatePort: {schema: {type: integer}, from: {endpoint: http, property: privatePort}}
      udpPrivateHostname:
        schema: {type: string}
        from: {endpoint: udp, property: privateHostname}
      udpPrivateAddress:
        schema: {type: string}
        from: {endpoint: udp, property: privateAddress}
      udpPrivatePort: {schema: {type: integer}, from: {endpoint: udp, property: privatePort}}
      httpsPrivatePort: {schema: {type: integer}, from: {endpoint: https, property: privatePort}}
      wsPrivatePort: {schema: {type: integer}, from: {endpoint: ws, property: privatePort}}
      grpcPrivatePort: {schema: {type: integer}, from: {endpoint: grpc, property: privatePort}}
      tcpPrivatePort: {schema: {type: integer}, from: {endpoint: tcp, property: privatePort}}
