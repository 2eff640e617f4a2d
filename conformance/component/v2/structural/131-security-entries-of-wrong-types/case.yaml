specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: WORKER
  workload:
    security: {capabilities: {add: [1], drop: [1]}, sysctls: {net.core.somaxconn: 128}}
