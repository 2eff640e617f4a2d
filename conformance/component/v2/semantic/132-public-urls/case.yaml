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
      httpPublicURL: {schema: {type: string}, from: {endpoint: http, property: publicURL}}
      httpPublicHostname:
        schema: {type: string}
        from: {endpoint: http, property: publicHostname}
      httpsPublicURL: {schema: {type: string}, from: {endpoint: https, property: publicURL}}
      httpsPublicHostname:
        schema: {type: string}
        from: {endpoint: https, property: publicHostname}
      wsPublicURL: {schema: {type: string}, from: {endpoint: ws, property: publicURL}}
      wsPublicHostname: {schema: {type: string}, from: {endpoint: ws, property: publicHostname}}
      grpcPublicURL: {schema: {type: string}, from: {endpoint: grpc, property: publicURL}}
      grpcPublicHostname:
        schema: {type: string}
        from: {endpoint: grpc, property: publicHostname}
