specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: WORKER
  workload:
    files: {motd: {path: 1, content: a, mode: 644}}
