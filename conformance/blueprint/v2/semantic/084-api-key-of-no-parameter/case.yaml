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
        admin: PRIVATE
        http:
          visibility: PUBLIC
          access: RESTRICTED
          apiKey:
            parameter: site
