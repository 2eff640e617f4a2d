specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: EXTERNAL
  contract:
    inputs: {a: {connection: {protocol: S3}}}
    outputs:
      secretAccessKey: {schema: {type: string}, from: {input: a, member: secretAccessKey}}
