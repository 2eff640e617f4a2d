specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: EXTERNAL
  contract:
    inputs: {a: {connection: {protocol: S3}}}
    outputs:
      endpointURL: {schema: {type: string}, from: {input: a, member: endpointURL}}
      region: {schema: {type: string}, from: {input: a, member: region}}
      bucket: {schema: {type: string}, from: {input: a, member: bucket}}
      accessKeyID: {schema: {type: string}, from: {input: a, member: accessKeyID}}
      pathStyle: {schema: {type: boolean}, from: {input: a, member: pathStyle}}
      secretAccessKey:
        schema: {type: string}
        from: {input: a, member: secretAccessKey}
        sensitive: true
