specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: WORKER
  workload:
    files: {motd: {path: /motd, content: {input: key, template: a}}}
