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
        strategy: DOCKERFILE
        arguments:
          MODE: fast
    envVars:
      - key: MODE
        value:
          type: LITERAL
          value: fast
      - key: FIRST
        value:
          type: CONFIG_REF
          configKey: MODE
      - key: SECOND
        value:
          type: CONFIG_REF
          configKey: MODE
  contract:
    inputs:
      MODE:
        suppliedBy: CONNECTION
        schema:
          type: STRING
      FIRST:
        suppliedBy: CONNECTION
        schema:
          type: STRING
        target: null
      url:
        suppliedBy: CONNECTION
        schema:
          type: STRING
        target:
          envVarKey: URL
