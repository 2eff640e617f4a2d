specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: WORKER
  workload:
    endpoints: {web: 80}
    volumes: {data: /data}
    files: {motd: hello}
