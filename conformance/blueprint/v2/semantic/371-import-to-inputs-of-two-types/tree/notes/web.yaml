specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: WORKER
  workload:
    source:
      image: example/app:1.0
  contract:
    inputs:
      host:
        description: An input.
        schema: {type: string}
        target: {envVar: HOST}
      port:
        description: An input.
        schema: {type: integer}
        target: {envVar: PORT}
      address:
        description: An input.
        schema: {type: string}
        target: {envVar: ADDRESS}
