specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  workload:
    endpoints: {}
    timeLimitSeconds: 1
  contract:
    providedConnections: {}
    inputs: {a: {connection: {protocol: S3}}, b: {schema: {type: string}, target: {envVar: B}}}
