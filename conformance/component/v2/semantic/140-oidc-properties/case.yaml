specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: SERVICE
  workload:
    endpoints: {http: {targetPort: 80, protocol: HTTP, oidc: {redirectPaths: [/back]}}}
  contract:
    outputs:
      httpOidcIssuerURL:
        schema: {type: string}
        from: {endpoint: http, property: oidcIssuerURL}
      httpOidcClientID: {schema: {type: string}, from: {endpoint: http, property: oidcClientID}}
      httpOidcClientSecret:
        schema: {type: string}
        from: {endpoint: http, property: oidcClientSecret}
