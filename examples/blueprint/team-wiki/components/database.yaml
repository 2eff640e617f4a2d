specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
  description: PostgreSQL, with one database for the wiki.
spec:
  type: SERVICE
  workload:
    source:
      image: postgres:17.5
    endpoints:
      sql: {targetPort: 5432, protocol: TCP}
    health:
      readiness:
        tcp: {endpoint: sql}
    volumes:
      data: {mountPath: /var/lib/postgresql, minSizeGiB: 10}
  contract:
    inputs:
      user:
        description: The name of the first user, and of its database.
        schema: {type: string}
        default: wiki
        target: {envVar: POSTGRES_USER}
      password:
        description: That user's password.
        schema: {type: string, minLength: 16}
        sensitive: true
        target: {envVar: POSTGRES_PASSWORD}
    outputs:
      address:
        description: The host and port to connect to.
        schema: {type: string}
        from: {endpoint: sql, property: privateAddress}
