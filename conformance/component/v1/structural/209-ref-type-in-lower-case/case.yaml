specVersion: v1
kind: COMPONENT
metadata:
  version: 1
spec:
  workload:
    kind: WORKER
    source:
      type: GIT
      repositoryUrl: ''
      build:
        strategy: BUILDPACKS
      ref:
        type: branch
        name: ''
