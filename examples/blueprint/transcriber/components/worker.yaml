specVersion: v1
kind: COMPONENT
metadata:
  version: 4
spec:
  workload:
    kind: WORKER
    source:
      type: IMAGE
      ref: registry.example.org/transcriber/worker:2.3.0-cuda12
    volumes:
      models: {sizeGib: 40, mountPath: /var/cache/models}
  contract:
    inputs:
      queueUrl:
        schema: {type: STRING, format: CONNECTION_STRING, semanticType: REDIS}
        suppliedBy: CONNECTION
        target: {envVarKey: QUEUE_URL}
      apiUrl:
        schema: {type: STRING, format: ENDPOINT_URL, semanticType: HTTP_SERVICE}
        suppliedBy: CONNECTION
        target: {envVarKey: API_URL}
      # The api has the same input with the same schema, so the form asks once.
      language:
        schema: {type: STRING, enum: [auto, de, en, es], default: auto}
        ui: {label: Spoken language}
        target: {envVarKey: LANGUAGE}
