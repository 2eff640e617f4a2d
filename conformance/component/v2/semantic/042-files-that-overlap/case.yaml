specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: WORKER
  workload:
    files:
      n0: {path: /x/, content: {value: ""}}
      n1: {path: /a, content: {value: ""}}
      n2: {path: /a, content: {value: ""}}
      n3: {path: /a/b, content: {value: ""}}
      n4: {path: /c/d/e, content: {value: ""}}
      n5: {path: /c, content: {value: ""}}
