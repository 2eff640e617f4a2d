specVersion: v2
kind: BLUEPRINT
metadata:
  slug: notes
  revision: 1
spec:
  nodes:
    web:
      componentRef: ./web.yaml
      exposure:
        http:
          visibility: PRIVATE
          access: RESTRICTED
          viewerIdentity: OIDC
          viewerClaims:
            - EMAIL
          accessExemptions:
            - PATHS
          apiKey:
            parameter: key
