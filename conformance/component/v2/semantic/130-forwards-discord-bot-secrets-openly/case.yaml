specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: EXTERNAL
  contract:
    inputs: {a: {connection: {protocol: DISCORD_BOT}}}
    outputs: {botToken: {schema: {type: string}, from: {input: a, member: botToken}}}
