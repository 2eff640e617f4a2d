specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
  slug: mailer
spec:
  type: WORKER
