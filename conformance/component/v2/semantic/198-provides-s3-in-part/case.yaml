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
      url:
        schema: {type: string}
        from: {template: "http://${{ self.endpoints.web.privateAddress }}"}
      text: {schema: {type: string}, from: {value: a}}
      secret:
        schema: {type: string}
        from: {endpoint: web, property: privateHostname}
        sensitive: true
    providedConnections:
      noEndpointURL:
        connection: {protocol: S3}
        members: {region: text, bucket: text, accessKeyID: text, secretAccessKey: secret}
      noRegion:
        connection: {protocol: S3}
        members: {endpointURL: url, bucket: text, accessKeyID: text, secretAccessKey: secret}
      noBucket:
        connection: {protocol: S3}
        members: {endpointURL: url, region: text, accessKeyID: text, secretAccessKey: secret}
      noAccessKeyID:
        connection: {protocol: S3}
        members: {endpointURL: url, region: text, bucket: text, secretAccessKey: secret}
      noSecretAccessKey:
        connection: {protocol: S3}
        members: {endpointURL: url, region: text, bucket: text, accessKeyID: text}
