specVersion: v1
kind: COMPONENT
metadata:
  version: 1
spec:
  workload:
    kind: WORKER
    source:
      type: GIT
      repositoryUrl: https://git.example.org/app.git
      build:
        strategy: 1
        dockerfilePath: 1
        builderImage: 1
        arguments: null
      ref:
        type: 1
        name: 1234567
