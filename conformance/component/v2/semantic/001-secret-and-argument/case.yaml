specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: WORKER
  contract:
    inputs: {key: {schema: {type: string}, sensitive: true}}
  workload:
    build: {dockerfile: Dockerfile, arguments: {MODE: a}, secrets: {TOKEN: {input: key}}}
