specVersion: V2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: JOB
