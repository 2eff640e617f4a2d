%YAML 1.2
%TAG !e! tag:example.org,2031:
%EDITOR any
---
specVersion: v1
kind: COMPONENT
metadata:
  version: 1
spec:
  workload:
    kind: WORKER
    source:
      type: IMAGE
      ref: example/mailer:1.0.0
