specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: SERVICE
  workload:
    source: {image: example/app:1.0}
    endpoints:
      web: {targetPort: 8080, protocol: HTTP, oidc: {redirectPaths: [/back]}}
    health:
      readiness: {http: {endpoint: web, path: /}}
  contract:
    outputs:
      key:
        description: An output.
        schema: {type: string}
        from: {endpoint: web, property: oidcClientSecret}
