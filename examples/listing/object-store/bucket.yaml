specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
  description: Stands for a bucket that speaks S3.
spec:
  type: EXTERNAL
  contract:
    inputs:
      store:
        description: The connection to the bucket.
        connection: {protocol: S3}
    outputs:
      bucket:
        description: The bucket's name.
        schema: {type: string}
        from: {input: store, member: bucket}
