specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: JOB
  workload:
    schedule: {cron: "*/15,1-5,7-7 1-9/2,3/4 01 */99 *"}
