specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: JOB
  workload:
    schedule: {cron: "0 12 * * 6"}
    timeLimitSeconds: 604799
