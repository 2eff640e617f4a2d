specVersion: v1
kind: COMPONENT
metadata:
  version: 1
spec:
  workload: mailer
  contract: null
