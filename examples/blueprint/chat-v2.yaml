# Both components come from a catalog, so the rules about them are deferred.
specVersion: v2
kind: BLUEPRINT
metadata:
  slug: chat
  revision: 2
  description: A chat app whose socket server shares its host name.
spec:
  parameters:
    adminPassword:
      generator: {byteLength: 18, encoding: BASE64URL}
      ui: {label: Administrator's password}
    adminHash:
      hash: {parameter: adminPassword, algorithm: ARGON2ID}
  nodes:
    app:
      componentRef: 7c9e6679-7425-40de-944b-e07fc1f90ae7
      revision: 6
      compute:
        profile: general.standard.medium
      exposure:
        http: PUBLIC
      bindings:
        adminHash: {parameter: adminHash}
    sockets:
      componentRef: 3d2b1c55-90af-4e6b-8a71-5f0c2e9d4b38
      revision: 1
      compute:
        profile: general.standard.small
      exposure:
        ws:
          visibility: PUBLIC
          mount: {node: app, endpoint: http, path: /socket}
