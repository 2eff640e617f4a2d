specVersion: v1
kind: COMPONENT
metadata:
  version: 1
spec:
  workload:
    kind: WORKER
    source:
      type: IMAGE
      ref: example/mailer:1.0.0
  contract:
    inputs:
      __proto__:
        suppliedBy: CONNECTION
        schema:
          type: STRING
        target:
          envVarKey: URL
      constructor:
        suppliedBy: CONNECTION
        schema:
          type: STRING
        target:
          envVarKey: URL
      "a/b~c":
        suppliedBy: CONNECTION
        schema:
          type: STRING
        target:
          envVarKey: URL
      "012":
        suppliedBy: CONNECTION
        schema:
          type: STRING
        target:
          envVarKey: URL
      "":
        suppliedBy: CONNECTION
        schema:
          type: STRING
        target:
          envVarKey: URL
