specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: EXTERNAL
  contract:
    inputs: {a: {connection: {protocol: POSTGRES}}}
    outputs:
      host: {schema: {type: string}, from: {input: a, member: host}}
      port: {schema: {type: integer}, from: {input: a, member: port}}
      database: {schema: {type: string}, from: {input: a, member: database}}
      username: {schema: {type: string}, from: {input: a, member: username}}
      sslMode: {schema: {type: string}, from: {input: a, member: sslMode}}
      password: {schema: {type: string}, from: {input: a, member: password}, sensitive: true}
      url: {schema: {type: string}, from: {input: a, member: url}, sensitive: true}
