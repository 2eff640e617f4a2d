specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: EXTERNAL
  contract:
    inputs: {a: {connection: {protocol: DISCORD_BOT}}}
    outputs:
      baseURL: {schema: {type: string}, from: {input: a, member: baseURL}}
      applicationID: {schema: {type: string}, from: {input: a, member: applicationID}}
      publicKey: {schema: {type: string}, from: {input: a, member: publicKey}}
      botToken: {schema: {type: string}, from: {input: a, member: botToken}, sensitive: true}
