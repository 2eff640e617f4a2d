specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: SERVICE
  workload:
    endpoints:
      http: {targetPort: 80, protocol: HTTP}
      https: {targetPort: 80, protocol: HTTPS, tls: {verify: NONE}}
      ws: {targetPort: 80, protocol: WS}
      grpc: {targetPort: 80, protocol: GRPC}
  contract:
    outputs:
      httpPublicAddress:
        schema: {type: string}
        from: {endpoint: http, property: publicAddress}
      httpPublicPort: {schema: {type: integer}, from: {endpoint: http, property: publicPort}}
      httpsPublicAddress:
        schema: {type: string}
        from: {endpoint: https, property: publicAddress}
      httpsPublicPort: {schema: {type: integer}, from: {endpoint: https, property: publicPort}}
      wsPublicAddress: {schema: {type: string}, from: {endpoint: ws, property: publicAddress}}
      wsPublicPort: {schema: {type: integer}, from: {endpoint: ws, property: publicPort}}
      grpcPublicAddress:
        schema: {type: string}
        from: {endpoint: grpc, property: publicAddress}
      grpcPublicPort: {schema: {type: integer}, from: {endpoint: grpc, property: publicPort}}
