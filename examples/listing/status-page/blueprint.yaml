specVersion: v2
kind: BLUEPRINT
metadata:
  slug: status-page
  revision: 2
  description: A public status page.
spec:
  nodes:
    web:
      componentRef: 7c9e6679-7425-40de-944b-e07fc1f90ae7
      revision: 5
      compute: {profile: general.economy.small}
      exposure: {http: PUBLIC}
