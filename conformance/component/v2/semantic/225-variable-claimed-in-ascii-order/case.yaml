specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: WORKER
  contract:
    inputs:
      aa:
        schema: {type: string}
        target: {envVar: MODE}
      aZ:
        schema: {type: string}
        target: {envVar: MODE}
