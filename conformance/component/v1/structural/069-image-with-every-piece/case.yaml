specVersion: v1
kind: COMPONENT
metadata:
  version: 1
spec:
  workload:
    kind: WORKER
    source:
      type: IMAGE
      ref: Registry-1.example.org:5000/team_a/sub.group/my-app:_V1.4-rc_2@sha256:0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef
