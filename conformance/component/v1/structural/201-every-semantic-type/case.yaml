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
      postgres:
        schema:
          type: STRING
          semanticType: POSTGRES
        valueFrom: DERIVED
      mysql:
        schema:
          type: STRING
          semanticType: MYSQL
        valueFrom: DERIVED
      redis:
        schema:
          type: STRING
          semanticType: REDIS
        valueFrom: DERIVED
      mongodb:
        schema:
          type: STRING
          semanticType: MONGODB
        valueFrom: DERIVED
      s3Bucket:
        schema:
          type: STRING
          semanticType: S3_BUCKET
        valueFrom: DERIVED
      httpService:
        schema:
          type: STRING
          semanticType: HTTP_SERVICE
        valueFrom: DERIVED
      smtp:
        schema:
          type: STRING
          semanticType: SMTP
        valueFrom: DERIVED
