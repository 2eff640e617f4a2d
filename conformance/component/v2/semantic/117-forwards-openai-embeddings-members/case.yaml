specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: EXTERNAL
  contract:
    inputs: {a: {connection: {protocol: OPENAI_EMBEDDINGS}}}
    outputs:
      baseURL: {schema: {type: string}, from: {input: a, member: baseURL}}
      model: {schema: {type: string}, from: {input: a, member: model}}
      dimensions: {schema: {type: integer}, from: {input: a, member: dimensions}}
      apiKey: {schema: {type: string}, from: {input: a, member: apiKey}, sensitive: true}
