specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: WORKER
  workload:
    source: nginx
    build: Dockerfile
    endpoints: []
    health: null
    volumes: []
    files: []
    compute: small
    security: null
