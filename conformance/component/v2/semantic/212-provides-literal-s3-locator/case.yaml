specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: SERVICE
  workload:
    endpoints: {web: {targetPort: 8080, protocol: HTTP}}
  contract:
    outputs:
      text: {schema: {type: string}, from: {value: a}}
      secret:
        schema: {type: string}
        from: {endpoint: web, property: privateHostname}
        sensitive: true
    providedConnections:
      a:
        connection: {protocol: S3}
        members:
          endpointURL: text
          region: text
          bucket: text
          accessKeyID: text
          secretAccessKey: secret
