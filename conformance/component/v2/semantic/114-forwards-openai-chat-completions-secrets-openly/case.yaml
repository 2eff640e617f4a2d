specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: EXTERNAL
  contract:
    inputs: {a: {connection: {protocol: OPENAI_CHAT_COMPLETIONS}}}
    outputs: {apiKey: {schema: {type: string}, from: {input: a, member: apiKey}}}
