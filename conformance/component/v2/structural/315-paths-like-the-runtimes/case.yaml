specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: WORKER
  workload:
    files:
      n0: {path: /devices, content: {value: ""}}
      n1: {path: /app/dev, content: {value: ""}}
      n2: {path: /etc/hosts.allow, content: {value: ""}}
      n3: {path: /etc/resolv-conf, content: {value: ""}}
