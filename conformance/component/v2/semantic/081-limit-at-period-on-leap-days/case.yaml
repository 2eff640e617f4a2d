specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: JOB
  workload:
    schedule: {cron: "0 0 28,29 2 *"}
    timeLimitSeconds: 86400
