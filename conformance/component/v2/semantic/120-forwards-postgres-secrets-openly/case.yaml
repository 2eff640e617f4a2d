specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: EXTERNAL
  contract:
    inputs: {a: {connection: {protocol: POSTGRES}}}
    outputs:
      password: {schema: {type: string}, from: {input: a, member: password}}
      url: {schema: {type: string}, from: {input: a, member: url}}
