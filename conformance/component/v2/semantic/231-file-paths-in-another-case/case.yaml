specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: WORKER
  workload:
    files:
      one:
        path: /etc/app
        content: {value: a}
      two:
        path: /etc/App
        content: {value: a}
