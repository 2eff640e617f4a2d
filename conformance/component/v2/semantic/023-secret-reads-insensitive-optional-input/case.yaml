specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: WORKER
  workload:
    build: {dockerfile: Dockerfile, secrets: {TOKEN: {input: key}}}
  contract:
    inputs: {key: {schema: {type: string}, required: false}}
