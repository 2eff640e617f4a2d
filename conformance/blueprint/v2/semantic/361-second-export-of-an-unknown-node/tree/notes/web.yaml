specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: SERVICE
  workload:
    source:
      image: example/app:1.0
    endpoints:
      grpc: {targetPort: 7400, protocol: TCP}
