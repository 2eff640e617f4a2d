specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: WORKER
  workload:
    health:
      readiness:
        exec: {command: [ok]}
        initialDelaySeconds: -1
        periodSeconds: 0
        timeoutSeconds: 0
        successThreshold: 0
        failureThreshold: 0
