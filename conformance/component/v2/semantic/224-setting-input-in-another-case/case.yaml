specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: WORKER
  workload:
    files:
      config:
        path: /etc/app.conf
        content: {input: appconfig}
  contract:
    inputs:
      appConfig:
        schema: {type: string}
