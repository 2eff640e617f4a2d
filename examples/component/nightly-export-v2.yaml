# A job that runs each night, with a settings file and a time limit.
specVersion: v2
kind: COMPONENT
metadata:
  revision: 2
  description: Exports a database to a file each night.
spec:
  type: JOB
  workload:
    source:
      image: registry.example.org/team/exporter:1.8.0
    command: [export, --settings, /etc/exporter.toml]
    schedule:
      cron: 30 2 * * *
    timeLimitSeconds: 3600
    files:
      settings:
        path: /etc/exporter.toml
        content:
          value: |
            folder = "/exports"
            keep_days = 14
    volumes:
      exports: {mountPath: /exports, minSizeGiB: 20}
    security:
      readOnlyRootFilesystem: true
      capabilities: {drop: [ALL]}
  contract:
    inputs:
      databaseURL:
        description: The database to export.
        schema: {type: string, pattern: "^postgresql://"}
        sensitive: true
        target: {envVar: DATABASE_URL}
