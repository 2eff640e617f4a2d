specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: WORKER
  workload:
    endpoints: {aaaaaaaaaaaaaaaaaaaaa: {targetPort: 80, protocol: TCP}}
