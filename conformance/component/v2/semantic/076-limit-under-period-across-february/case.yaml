specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: JOB
  workload:
    schedule: {cron: "0 0 1,27 * *"}
    timeLimitSeconds: 172799
