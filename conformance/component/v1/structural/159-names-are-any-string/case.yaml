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
          "": x
          "012": x
          "a/b~c": x
          constructor: x
          __proto__: x
    volumes:
      "":
        sizeGib: 1
        mountPath: /data
      "012":
        sizeGib: 1
        mountPath: /data
      "a/b~c":
        sizeGib: 1
        mountPath: /data
  contract:
    inputs:
      "":
        suppliedBy: CONNECTION
        schema:
          type: STRING
      __proto__:
        suppliedBy: CONNECTION
        schema:
          type: STRING
    outputs:
      "":
        schema:
          type: STRING
        valueFrom: DERIVED
      constructor:
        schema:
          type: STRING
        valueFrom: DERIVED
