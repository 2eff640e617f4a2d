specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: WORKER
  contract:
    inputs:
      grade:
        schema: {type: string, pattern: '^\u{41}$'}
        default: A
        target: {envVar: GRADE}
