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
        strategy: BUILDPACKS
        builderImage: example/builder:24
        arguments:
          NODE_VERSION: "22"
      ref:
        type: COMMIT
        name: "9fceb02d0ae598e95dc970b74767f19372d61af8"
