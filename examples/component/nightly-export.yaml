# A scheduled job, built from one commit of a repository, that copies a database to a bucket.
specVersion: v1
kind: COMPONENT
metadata:
  version: 3
spec:
  workload:
    kind: CRON
    source:
      type: GIT
      repositoryUrl: https://git.example.org/data/exporter.git
      ref:
        type: COMMIT
        name: 4be1f0c97a3d52e8b6017cd94f2a8e35d7c6b019
      build:
        strategy: DOCKERFILE
        dockerfilePath: deploy/Dockerfile
        arguments:
          PYTHON_VERSION: "3.13"
    command: python -m exporter --since yesterday
    schedule:
      cron: "30 2 * * *"
  contract:
    inputs:
      databaseUrl:
        suppliedBy: CONNECTION
        schema:
          type: STRING
          format: CONNECTION_STRING
          semanticType: MYSQL
          isSensitive: true
        target:
          envVarKey: SOURCE_URL
      bucket:
        schema:
          type: STRING
          pattern: ^s3://
          semanticType: S3_BUCKET
        ui:
          label: Bucket to write to
        target:
          envVarKey: BUCKET_URL
      fileFormat:
        schema:
          type: STRING
          enum: [parquet, csv]
          default: parquet
        ui:
          label: File format
        target:
          envVarKey: FILE_FORMAT
