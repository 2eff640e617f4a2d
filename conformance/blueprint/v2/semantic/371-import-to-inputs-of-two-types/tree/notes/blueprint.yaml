specVersion: v2
kind: BLUEPRINT
metadata:
  slug: notes
  revision: 1
spec:
  parameters:
    queue:
      from: ${{ exports.jobs-frontend }}
  nodes:
    web:
      componentRef: ./web.yaml
      compute:
        profile: general.standard.small
      bindings:
        host: {parameter: queue, property: privateHostname}
        port: {parameter: queue, property: privatePort}
        address: {parameter: queue, property: privateAddress}
