specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: WORKER
  workload:
    build: {dockerfile: Dockerfile}
    source: {git: {repositoryURL: "https://example.org/a", ref: {commit: "0f0f0f0"}}}
