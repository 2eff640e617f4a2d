specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: WORKER
  workload:
    endpoints: {http: {targetPort: 80, protocol: HTTP}, tcp: {targetPort: 80, protocol: TCP}}
  contract:
    outputs:
      httpPublicURL: {schema: {type: string}, from: {endpoint: http, property: publicURL}}
      httpPublicHostname:
        schema: {type: string}
        from: {endpoint: http, property: publicHostname}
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
      httpOidcIssuerURL:
        schema: {type: string}
        from: {endpoint: http, property: oidcIssuerURL}
      httpOidcClientID: {schema: {type: string}, from: {endpoint: http, property: oidcClientID}}
      httpOidcClientSecret:
        schema: {type: string}
        from: {endpoint: http, property: oidcClientSecret}
      tcpPublicAddress: {schema: {type: string}, from: {endpoint: tcp, property: publicAddress}}
      tcpPublicPort: {schema: {type: integer}, from: {endpoint: tcp, property: publicPort}}
