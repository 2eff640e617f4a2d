specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: WORKER
  workload:
    files:
      n0: {path: /f644, content: {value: ""}, mode: "644"}
      n1: {path: /f4755, content: {value: ""}, mode: "4755"}
      n2: {path: /f0648, content: {value: ""}, mode: "0648"}
      n3: {path: /f00644, content: {value: ""}, mode: "00644"}
