specVersion: v2
kind: BLUEPRINT
metadata:
  slug: notes
  revision: 1
spec:
  parameters:
    key:
      generator: {}
    site:
      ui:
        label: Site
  nodes:
    web:
      componentRef: ./web.yaml
      exposure:
        admin:
          visibility: PUBLIC
          access: RESTRICTED
          apiKey:
            parameter: key
        http:
          visibility: PUBLIC
          access: RESTRICTED
          apiKey:
            parameter: site
