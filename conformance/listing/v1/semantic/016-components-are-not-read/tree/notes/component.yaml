specVersion: v1
kind: COMPONENT
metadata:
  version: 7
spec:
  workload:
    kind: WORKER
    source:
      type: IMAGE
      ref: example/app:1.0
