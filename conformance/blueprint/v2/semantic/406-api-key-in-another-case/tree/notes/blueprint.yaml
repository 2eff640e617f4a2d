specVersion: v2
kind: BLUEPRINT
metadata:
  slug: notes
  revision: 1
spec:
  parameters:
    apiKey: {generator: {}}
  nodes:
    web:
      componentRef: ./web.yaml
      compute:
        profile: general.standard.small
      exposure:
        http:
          visibility: PUBLIC
          access: RESTRICTED
          apiKey: {parameter: apikey}
