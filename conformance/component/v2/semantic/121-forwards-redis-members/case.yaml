specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: EXTERNAL
  contract:
    inputs: {a: {connection: {protocol: REDIS}}}
    outputs:
      host: {schema: {type: string}, from: {input: a, member: host}}
      port: {schema: {type: integer}, from: {input: a, member: port}}
      tls: {schema: {type: boolean}, from: {input: a, member: tls}}
      database: {schema: {type: integer}, from: {input: a, member: database}}
      url: {schema: {type: string}, from: {input: a, member: url}, sensitive: true}
