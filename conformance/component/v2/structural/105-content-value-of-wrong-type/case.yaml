specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: WORKER
  workload:
    files: {motd: {path: /motd, content: {value: 1}}}
