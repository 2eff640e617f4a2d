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
  contract:
    outputs:
      httpViewerIdentityHeader:
        schema: {type: string}
        from: {endpoint: http, property: viewerIdentityHeader}
      httpViewerEmailHeader:
        schema: {type: string}
        from: {endpoint: http, property: viewerEmailHeader}
      httpViewerNameHeader:
        schema: {type: string}
        from: {endpoint: http, property: viewerNameHeader}
      httpTrustedProxyCIDRs:
        schema: {type: array, items: {type: string}}
        from: {endpoint: http, property: trustedProxyCIDRs}
      httpViewerAssertionHeader:
        schema: {type: string}
        from: {endpoint: http, property: viewerAssertionHeader}
      httpViewerAssertionIssuer:
        schema: {type: string}
        from: {endpoint: http, property: viewerAssertionIssuer}
      httpViewerAssertionAudience:
        schema: {type: string}
        from: {endpoint: http, property: viewerAssertionAudience}
      httpViewerAssertionKeysURL:
        schema: {type: string}
        from: {endpoint: http, property: viewerAssertionKeysURL}
      httpsViewerIdentityHeader:
        schema: {type: string}
        from: {endpoint: https, property: viewerIdentityHeader}
      wsViewerIdentityHeader:
        schema: {type: string}
        from: {endpoint: ws, property: viewerIdentityHeader}
