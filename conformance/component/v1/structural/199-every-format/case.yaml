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
    outputs:
      email:
        schema:
          type: STRING
          format: EMAIL
        valueFrom: DERIVED
      uri:
        schema:
          type: STRING
          format: URI
        valueFrom: DERIVED
      endpointUrl:
        schema:
          type: STRING
          format: ENDPOINT_URL
        valueFrom: DERIVED
      connectionString:
        schema:
          type: STRING
          format: CONNECTION_STRING
        valueFrom: DERIVED
