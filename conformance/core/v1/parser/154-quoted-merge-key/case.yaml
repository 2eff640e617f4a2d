specVersion: v1
kind: COMPONENT
metadata:
  version: 1
spec:
  workload:
    kind: WORKER
    source:
      type: GIT
      repositoryUrl: https://example.org/mailer.git
      build:
        strategy: DOCKERFILE
        arguments:
          "<<": a
