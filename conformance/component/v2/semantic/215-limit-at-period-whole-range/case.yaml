specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: JOB
  workload:
    schedule: {cron: "*/59 * * * *"}
    timeLimitSeconds: 60
