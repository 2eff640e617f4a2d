specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: JOB
  workload:
    source:
      image: example/app:1.0
    command: [run]
