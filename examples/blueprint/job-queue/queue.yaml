specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
  description: Hands out jobs over gRPC.
spec:
  type: SERVICE
  workload:
    source:
      image: example/job-queue:3.2.0
    endpoints:
      grpc: {targetPort: 7400, protocol: GRPC}
