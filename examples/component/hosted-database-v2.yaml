# Nothing runs here: the node takes a connection and hands its members on.
specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
  description: A PostgreSQL database that runs outside the deployment.
spec:
  type: EXTERNAL
  contract:
    inputs:
      database:
        description: The database that this node stands for.
        connection: {protocol: POSTGRES}
    outputs:
      url:
        description: The whole address, with the password in it.
        schema: {type: string}
        sensitive: true
        from: {input: database, member: url}
      port:
        description: The port that the database listens on.
        schema: {type: integer}
        from: {input: database, member: port}
