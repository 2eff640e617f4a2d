specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: WORKER
  workload:
    files:
      n0: {path: /, content: {value: ""}}
      n1: {path: /a/, content: {value: ""}}
      n2: {path: /a/../b, content: {value: ""}}
      n3: {path: /a, content: {value: ""}}
