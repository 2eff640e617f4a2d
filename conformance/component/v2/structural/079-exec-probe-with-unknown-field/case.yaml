specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: WORKER
  workload:
    health: {readiness: {exec: {command: [ok], user: root}}}
