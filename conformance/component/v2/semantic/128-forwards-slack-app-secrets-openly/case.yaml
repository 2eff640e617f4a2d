specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: EXTERNAL
  contract:
    inputs: {a: {connection: {protocol: SLACK_APP}}}
    outputs:
      botToken: {schema: {type: string}, from: {input: a, member: botToken}}
      appToken: {schema: {type: string}, from: {input: a, member: appToken}}
      signingSecret: {schema: {type: string}, from: {input: a, member: signingSecret}}
