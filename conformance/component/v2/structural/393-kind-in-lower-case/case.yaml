specVersion: v2
kind: component
metadata:
  revision: 1
spec:
  type: JOB
