specVersion: v2
kind: COMPONENT
metadata:
  revision: 2
  description: Brings the wiki's tables up to date.
spec:
  type: JOB
  workload:
    source:
      image: registry.example.org/wiki:4.1.0
    command: [wiki, migrate]
  contract:
    inputs:
      databaseURL:
        description: The database to change.
        schema: {type: string}
        sensitive: true
        target: {envVar: DATABASE_URL}
