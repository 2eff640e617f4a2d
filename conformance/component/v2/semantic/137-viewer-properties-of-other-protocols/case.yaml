specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: SERVICE
  workload:
    endpoints:
      grpc: {targetPort: 80, protocol: GRPC}
      tcp: {targetPort: 80, protocol: TCP}
      udp: {targetPort: 80, protocol: UDP}
  contract:
    outputs:
      grpcViewerIdentityHeader:
        schema: {type: string}
        from: {endpoint: grpc, property: viewerIdentityHeader}
      grpcViewerEmailHeader:
        schema: {type: string}
        from: {endpoint: grpc, property: viewerEmailHeader}
      grpcViewerNameHeader:
        schema: {type: string}
        from: {endpoint: grpc, property: viewerNameHeader}
      grpcTrustedProxyCIDRs:
        schema: {type: array, items: {type: string}}
        from: {endpoint: grpc, property: trustedProxyCIDRs}
      grpcViewerAssertionHeader:
        schema: {type: string}
        from: {endpoint: grpc, property: viewerAssertionHeader}
      grpcViewerAssertionIssuer:
        schema: {type: string}
        from: {endpoint: grpc, property: viewerAssertionIssuer}
      grpcViewerAssertionAudience:
        schema: {type: string}
        from: {endpoint: grpc, property: viewerAssertionAudience}
      grpcViewerAssertionKeysURL:
        schema: {type: string}
        from: {endpoint: grpc, property: viewerAssertionKeysURL}
      grpcOidcIssuerURL:
        schema: {type: string}
        from: {endpoint: grpc, property: oidcIssuerURL}
      grpcOidcClientID: {schema: {type: string}, from: {endpoint: grpc, property: oidcClientID}}
      grpcOidcClientSecret:
        schema: {type: string}
        from: {endpoint: grpc, property: oidcClientSecret}
      tcpViewerIdentityHeader:
        schema: {type: string}
        from: {endpoint: tcp, property: viewerIdentityHeader}
      udpViewerIdentityHeader:
        schema: {type: string}
        from: {endpoint: udp, property: viewerIdentityHeader}
