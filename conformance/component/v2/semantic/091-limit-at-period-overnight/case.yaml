specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: JOB
  workload:
    schedule: {cron: "0 1,12,23 * * 1,2"}
    timeLimitSeconds: 7200
