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
          A: no
          B: on
          C: 1_000
          D: 0b1
          E: -0x1
          F: 12:30
          G: 2031-04-09
          H: =
          off: y
