specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: SERVICE
  workload:
    source:
      image: example/app:1.0
    endpoints:
      http:
        targetPort: 8080
        protocol: HTTP
        oidc:
          redirectPaths:
            - /callback
    health:
      readiness:
        exec:
          command:
            - check
  contract:
    outputs:
      oidcIssuerURL:
        description: An output.
        schema:
          type: string
        from:
          endpoint: http
          property: oidcIssuerURL
      oidcClientID:
        description: An output.
        schema:
          type: string
        from:
          endpoint: http
          property: oidcClientID
      oidcClientSecret:
        description: An output.
        schema:
          type: string
        sensitive: true
        from:
          endpoint: http
          property: oidcClientSecret
