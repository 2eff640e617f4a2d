specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: JOB
  workload:
    schedule: "0 0 * * *"
    timeLimitSeconds: 1.5
