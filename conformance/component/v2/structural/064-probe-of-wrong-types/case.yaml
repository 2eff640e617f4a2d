specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: WORKER
  workload:
    health:
      readiness:
        exec: ok
        initialDelaySeconds: 1.5
        periodSeconds: 1.5
        timeoutSeconds: 1.5
        successThreshold: 1.5
        failureThreshold: 1.5
