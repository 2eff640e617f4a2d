specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: WORKER
  contract:
    inputs: {a: string}
    outputs: {b: null}
    providedConnections: {c: S3}
