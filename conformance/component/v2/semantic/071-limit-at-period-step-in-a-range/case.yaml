specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: JOB
  workload:
    schedule: {cron: "10-30/20,55 0 * * *"}
    timeLimitSeconds: 1200
