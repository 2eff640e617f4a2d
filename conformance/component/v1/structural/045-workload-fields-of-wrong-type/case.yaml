specVersion: v1
kind: COMPONENT
metadata:
  version: 1
spec:
  workload:
    kind: 1
    source: example/mailer:1.0.0
    command:
      - mail
      - "--loop"
    health: /healthz
