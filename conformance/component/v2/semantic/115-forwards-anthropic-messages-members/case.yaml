specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: EXTERNAL
  contract:
    inputs: {a: {connection: {protocol: ANTHROPIC_MESSAGES}}}
    outputs:
      baseURL: {schema: {type: string}, from: {input: a, member: baseURL}}
      model: {schema: {type: string}, from: {input: a, member: model}}
      apiKey: {schema: {type: string}, from: {input: a, member: apiKey}, sensitive: true}
