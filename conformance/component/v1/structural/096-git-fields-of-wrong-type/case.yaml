specVersion: v1
kind: COMPONENT
metadata:
  version: 1
spec:
  workload:
    kind: WORKER
    source:
      type: GIT
      repositoryUrl: null
      build: DOCKERFILE
      ref: main
